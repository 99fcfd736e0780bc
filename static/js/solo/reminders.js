/** What the home page says about the player's other games: the last one, and any left unfinished. */

/** @import { Prompts } from "../table/prompts.js" */
import { pageData } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import { UNSENT_URL } from "../offline/background.js";
import { awaitsLogin, gameInProgress, refusedGames } from "../offline/saved-games.js";

const SEEN_KEY = "klondike.result-seen";

/** The player has been told how it ended, so this tab need not again. @param {{id: string}} game */
export const markResultSeen = ({ id }) => save(SEEN_KEY, { id }, "sessionStorage");

/** @param {{id: string}} game */
export const wasResultSeen = ({ id }) => load(SEEN_KEY, "sessionStorage").id === id;

/** @param {{id: string}} game */
export function reviewOf({ id }) {
  return { [pgettext("noun", "Review")]: () => location.assign(`/replays/${id}/#review`) };
}

export function goOffline() {
  location.assign("/offline/");
}

/** @param {Prompts} prompts */
export function welcomeBack(prompts) {
  offerReview(prompts, pageData("last-game"));
  if (gameInProgress()) {
    prompts.pinClosable(
      gettext("You have an offline game under way. It goes to your history when it ends."),
      { [pgettext("another game", "Go to it")]: goOffline },
    );
  } else if (refusedGames().length > 0) {
    prompts.pinClosable(gettext("This browser holds offline games that the server refused."), {
      [gettext("Unsent games")]: () => location.assign(UNSENT_URL),
    });
  } else if (awaitsLogin()) {
    prompts.pinClosable(
      gettext("This browser holds offline games of an account. Log in to add them to its history."),
      { [gettext("Log in")]: () => location.assign("/accounts/login/") },
    );
  }
  offerOtherGames(prompts); // replaces those prompts, since one of these games may be timed
}

/** @param {Prompts} prompts @param {{id: string, status: string} | null} game */
export function offerReview(prompts, game) {
  if (!game || wasResultSeen(game)) return;
  markResultSeen(game);
  const won = game.status === "won";
  prompts.pinClosable(
    won ? gettext("You won your last game.") : gettext("Your last game is over."),
    reviewOf(game),
  );
}

/** @param {Prompts} prompts */
export function offerOtherGames(prompts) {
  /** @type {{count: number, name: string, url: string | null} | null} */
  const others = pageData("other-games");
  if (!others) return;
  const { count, name, url } = others;
  const message = ngettext(
    "You have another game under way: %(name)s.",
    "You have %(count)s other games under way, among them %(name)s.",
    count,
    { name },
  );
  prompts.pinClosable(message, {
    ...((count > 1 || !url) && { [gettext("See all")]: () => location.assign("/me/") }),
    ...(url && { [pgettext("another game", "Go to it")]: () => location.assign(url) }),
  });
}
