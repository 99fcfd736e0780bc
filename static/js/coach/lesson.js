/** Explains one mistake, in the panel of templates/coach/lesson.html. */

/** @import { Mistake } from "./analysis.js" */
import { byId, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { betterInWords, playedInWords } from "./analysis.js";

/** @param {Mistake} mistake @param {boolean} withAnswer Whether to name the better plan. */
export function showLesson(mistake, withAnswer) {
  const { name, tip } = pageData("themes")[mistake.theme];
  write("theme", name);
  write("cause", mistake.cause);
  write("played", playedInWords(mistake));
  write("better", withAnswer ? betterInWords(mistake) : "");
  // Translators: The tip is a sentence, as "Empty a column only when a King is ready to use it."
  write("tip", mistake.theme === "other" ? "" : gettext("Next time: %(tip)s", { tip }));
  const puzzles = byId("like-this", HTMLAnchorElement);
  puzzles.search = `theme=${mistake.theme}`;
  byId("lesson").hidden = false;
}
