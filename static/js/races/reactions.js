/** The buttons with which players and watchers send the room a reaction. */

/** @import { LiveRace } from "./live-race.js" */
import { tryRequest } from "../forms/requests.js";
import { makeButton } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
import { showToast } from "../table/notices.js";
import { REACTIONS } from "./racers.js";

/** @type {Record<string, string>} */
const REACTION_LABELS = {
  hello: pgettext("emoji button", "React: hello"),
  nice: pgettext("emoji button", "React: nice"),
  wow: pgettext("emoji button", "React: wow"),
  oops: pgettext("emoji button", "React: oops"),
  gg: pgettext("emoji button", "React: good game"),
};

/** Fills a bar with a button for each reaction. @param {Element} bar @param {LiveRace} live */
export function bindReactions(bar, live) {
  for (const [reaction, emoji] of Object.entries(REACTIONS)) {
    const react = () => tryRequest(() => live.ask("react", { reaction }), showToast);
    bar.appendChild(makeButton("", emoji, react)).ariaLabel = REACTION_LABELS[reaction];
  }
}
