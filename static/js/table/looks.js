/**
 * The look's part of Settings: samples of the faces, and the backs and tables that trophies unlock.
 * A look is a matter of taste and gives no edge, so only this form keeps it locked.
 */

import { faceSvg } from "../board/faces.js";
import { make, makePicture } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { poll } from "../net/api.js";
import { preferences, setPreferences, watchPreferences } from "../settings/preferences.js";

const SAMPLE_CARDS = ["KS", "7D", "AC"];

/**
 * @typedef {object} Trophy
 * @property {string} name
 * @property {string} description
 * @property {string} picture
 * @property {string | null} earned_at
 * @property {{kind: string, key: string}[]} unlocks
 */

/** The trophy that earns each look, once the server has answered. @type {Map<string, Trophy>} */
const trophyFor = new Map();

/** @param {HTMLInputElement} swatch */
const lookOf = ({ name, value }) => `${name}:${value}`;

/** @param {HTMLFormElement} form */
export function bindLooks(form) {
  const toEarn = [...form.querySelectorAll("input")].filter(({ dataset }) => "toEarn" in dataset);
  watchPreferences(() => {
    // Unlike a disabled one, it still takes the focus and a tap, and so can say how it is earned.
    for (const swatch of toEarn) swatch.ariaDisabled = String(!swatch.checked && !isEarned(swatch));
  });
  form.addEventListener("click", (event) => {
    const swatch = event.target;
    if (!(swatch instanceof HTMLInputElement)) return;
    if (swatch.ariaDisabled !== "true") return noteOf(swatch)?.replaceChildren();
    event.preventDefault(); // an arrow key clicks too
    const name = trophyFor.get(lookOf(swatch))?.name;
    explain(
      swatch,
      name
        ? gettext("Comes with the trophy “%(name)s”.", { name })
        : gettext("Comes with a trophy."),
    );
  });

  const dialog = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
  // Older browsers send no event when a dialog opens.
  new MutationObserver(() => {
    if (!dialog.open) return;
    for (const note of form.querySelectorAll(".look-note")) note.replaceChildren();
    drawSamples(form);
    // A visitor has no trophies, and the offline table does not know its player.
    if (document.body.dataset.player) checkTrophies(toEarn);
  }).observe(dialog, { attributeFilter: ["open"] });
}

/** So that a look can be chosen with no connection, too. @param {string} key */
export function rememberEarned(key) {
  const swatch = document.querySelector(`input[data-to-earn][value="${CSS.escape(key)}"]`);
  if (swatch instanceof HTMLInputElement && !isEarned(swatch))
    setPreferences({ earnedLooks: [...preferences.earnedLooks, lookOf(swatch)] });
}

/** @param {HTMLInputElement} swatch */
const isEarned = (swatch) => preferences.earnedLooks.includes(lookOf(swatch));

/** @param {HTMLFormElement} form */
function drawSamples(form) {
  for (const sample of form.querySelectorAll("[data-sample]")) {
    const cards = SAMPLE_CARDS.map((card) => {
      const front = make("span", "front");
      front.dataset.suit = card[1];
      front.innerHTML = faceSvg(card, true, sample.getAttribute("data-sample") ?? "");
      return front;
    });
    sample.replaceChildren(...cards);
  }
}

/** Without an answer, what was earned at the last one stays earned. @param {HTMLInputElement[]} toEarn */
async function checkTrophies(toEarn) {
  /** @type {{results: Trophy[]} | null} */
  const answer = await poll("trophies/").catch(() => null);
  if (!answer) return;
  for (const trophy of answer.results) {
    for (const { kind, key } of trophy.unlocks) trophyFor.set(`${kind}:${key}`, trophy);
  }
  const earnedLooks = toEarn.map(lookOf).filter((look) => trophyFor.get(look)?.earned_at);
  if (String(earnedLooks) !== String(preferences.earnedLooks)) setPreferences({ earnedLooks });

  // A void can take a trophy back. Its look goes here, with a reason, and never during play.
  for (const swatch of toEarn.filter((each) => each.checked && !isEarned(each))) {
    const [usual] = swatch.parentElement?.querySelectorAll("input") ?? [];
    setPreferences({ [usual.name]: usual.value });
    const name = trophyFor.get(lookOf(swatch))?.name ?? "";
    explain(swatch, gettext("Your earlier choice needs the trophy “%(name)s”.", { name }));
  }
}

/** @param {HTMLInputElement} swatch */
const noteOf = (swatch) => swatch.closest("fieldset")?.querySelector(".look-note");

/** Shows a line under the swatch's group, with its trophy. @param {HTMLInputElement} swatch @param {string} line */
function explain(swatch, line) {
  const note = noteOf(swatch);
  const trophy = trophyFor.get(lookOf(swatch));
  if (!note) return;
  const words = make("span", "", make("b", "", line), trophy?.description ?? "");
  note.replaceChildren(trophy ? makePicture(trophy.picture) : "", words);
  note.scrollIntoView({ block: "nearest" });
}
