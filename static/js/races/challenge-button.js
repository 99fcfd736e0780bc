import { bindCopyButton } from "../lib/copy-button.js";

/**
 * Makes a button send a game as a challenge. An account goes to the challenge's page, where it can
 * name a player or copy the link. A guest can only pass on the link, so that is copied at once.
 * @param {HTMLElement} button @param {() => string | null | undefined} gameId
 */
export function bindChallengeButton(button, gameId) {
  const url = () => `${location.origin}/challenge/${gameId()}/`;
  if (document.body.dataset.player !== "account") bindCopyButton(button, url);
  else button.addEventListener("click", () => location.assign(url()));
}
