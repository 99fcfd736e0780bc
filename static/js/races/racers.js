/** Racers on the page: their names, their progress bars and their news. */

/** @import { Race, Racer } from "./types.js" */
import { make } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";

const REACTION_MS = 4000;

/** @type {Record<string, string>} */
export const REACTIONS = { hello: "👋", nice: "👍", wow: "😮", oops: "😅", gg: "🤝" };
const LABELS = {
  guest: pgettext("player label", "Guest"),
  bot: pgettext("player label", "Bot"),
  recording: pgettext("player label", "Recording"),
  api: pgettext("player label", "API"),
};

/** @param {Pick<Racer, "name" | "label" | "seat">} racer @param {Pick<Race, "seat">} race */
export function nameplate({ name, label, seat }, race) {
  const plate = make("span", "nameplate", make("bdi", "", name));
  // An unnamed guest is already called "Guest 12", and needs no label.
  const saysGuest = label === "guest" && name.replace(/\p{N}/gu, "").trim() === LABELS.guest;
  if (seat === race.seat) plate.append(" ", make("span", "tag", pgettext("player label", "You")));
  else if (label && !saysGuest) plate.append(" ", make("span", "tag", LABELS[label]));
  return plate;
}

/** As the subject of a sentence. A recording bears its player's name. @param {Racer} standIn */
export const standInName = ({ name, label }) =>
  label === "recording" ? gettext("The recording") : name;

/** Their emoji, for a few seconds after they send it. @param {Racer} racer @param {number} now */
export const freshReaction = ({ reaction, reacted_at }, now) =>
  now - Date.parse(reacted_at ?? "") < REACTION_MS ? REACTIONS[reaction ?? ""] : "";

/**
 * Shows each racer's progress in a list, changing only what has changed so that the bars animate.
 * @param {HTMLElement} list @param {Race} race @param {number} now
 */
export function showProgress(list, race, now) {
  while (list.children.length > race.players.length) list.lastElementChild?.remove();
  race.players.forEach((racer, index) => {
    const row = /** @type {HTMLElement} */ (list.children[index] ?? list.appendChild(newRow()));
    const [plate, reaction, bar, figures] = row.children;
    row.classList.toggle("mine", racer.seat === race.seat);
    row.style.order = String(racer.rank ?? 0); // the leader first, as a small screen shows only two
    replaceIfChanged(plate, nameplate(racer, race));
    replaceIfChanged(reaction, make("span", "reaction", freshReaction(racer, now)));
    /** @type {HTMLElement} */ (bar).style.setProperty("--done", String(racer.home / 52));
    replaceIfChanged(figures, figuresOf(racer, race));
  });
}

/**
 * What has happened to the others between two states of a race.
 * @param {Race} before @param {Race} race
 */
export function eventsBetween(before, race) {
  const events = race.players.flatMap((racer) => {
    const { name } = racer;
    const was = before.players.find(({ seat }) => seat === racer.seat);
    if (!was) return racer.seat === race.seat ? [] : [gettext("%(name)s has joined.", { name })];
    if (racer.reacted_at !== was.reacted_at)
      return [gettext("%(name)s: %(emoji)s", { name, emoji: REACTIONS[racer.reaction ?? ""] })];
    if (racer.seat === race.seat || was.status === racer.status) return [];
    // A shared table's end stops everyone, and its results say why.
    if (race.format !== "race" && race.status === "finished") return [];
    if (racer.status !== "won" && race.format === "team")
      return [gettext("%(name)s has stopped, so the team cannot win.", { name })];
    if (racer.status !== "won") return [gettext("%(name)s has stopped.", { name })];
    if (race.format === "team") return [gettext("%(name)s sent all 52 cards home.", { name })];
    return [gettext("%(name)s won in %(time)s.", { name, time: formatTime(racer.ms) })];
  });
  // A rated race is open to any stranger, who must not be able to put its players off.
  const isConcentrating = race.rated && race.seat !== null && race.status !== "finished";
  if (race.watcher_reacted_at !== before.watcher_reacted_at && !isConcentrating)
    events.push(gettext("A watcher: %(emoji)s", { emoji: REACTIONS[race.watcher_reaction ?? ""] }));
  if (race.open_tables && !before.open_tables) events.push(gettext("Watchers can see the cards."));
  return events;
}

/** @param {Racer} racer @param {Race} race */
function figuresOf({ status, home, down, score, ms, connected }, { rules, format }) {
  const state = {
    won: pgettext("racer's status", "Won in %(time)s", { time: formatTime(ms) }),
    lost: pgettext("racer's status", "Stopped"),
    playing: connected ? "" : pgettext("racer's status", "Offline"),
  };
  const cards = [
    // Translators: How many cards are on the foundations. Keep it short.
    ngettext("%(count)s home", "%(count)s home", home),
    // Translators: How many cards are still face down. Keep it short.
    ngettext("%(count)s down", "%(count)s down", down),
  ];
  const amount = formatScore(score, rules);
  // Translators: Short for "points".
  const inPoints = ngettext("%(score)s pt", "%(score)s pts", score, { score: amount });
  const total = rules.scoring === "vegas" ? amount : inPoints;
  const points = format === "double" || format === "team" ? "" : total; // they decide nothing there
  const figures = [state[status], ...(status === "won" ? [] : cards), points].filter(Boolean);
  return make("span", "progress-figures", ...figures.map((text) => make("span", "", `${text} `)));
}

function newRow() {
  return make("li", "", make("span"), make("span"), make("span", "progress-bar"), make("span"));
}

/** @param {Element} old @param {Element} fresh */
function replaceIfChanged(old, fresh) {
  if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
}
