/** The form that schedules an event, or edits one. */

/** @import { EventInfo } from "./types.js" */
import { bindSubmit, send } from "../forms/api-forms.js";
import { navigateTo } from "../forms/requests.js";
import { localDateTime, localZone } from "../lib/dates.js";
import { byId, pageData, write } from "../lib/dom.js";
import { optionsIn, usualLimit } from "../table/options.js";

const QUARTER_MS = 15 * 60_000;
/** @type {Record<string, Record<string, number>>} */
const USUAL = { tournament: { rounds: 3, minutes: 10 }, league: { rounds: 5, minutes: 60 } };

const form = byId("plan", HTMLFormElement);
/** @type {EventInfo | null} */
const saved = pageData("saved");
const zone = saved?.time_zone ?? (form.dataset.zone || localZone());
/** Fields that the organiser has set, which a change of format leaves alone. */
const chosen = new Set(saved ? ["rounds", "minutes", "allows_guests"] : []);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** There is no such box in a club or on a private site, where all have accounts. @type {HTMLInputElement | null} */
const guests = field("allows_guests");

/** @param {Record<string, unknown>} values */
function fill(values) {
  for (const [name, value] of Object.entries(values)) {
    const [input, text] = [field(name), String(value ?? "")];
    input.value = text;
    // A program made the event, with a value that the list does not offer.
    if (input.value !== text) input.append(new Option(text, text, true, true));
  }
}

function showFormat() {
  const { value: format } = field("format");
  for (const part of form.querySelectorAll("[data-format]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-format") !== format);
    part.querySelector("input")?.toggleAttribute("disabled", part.hasAttribute("hidden"));
  }
  fillUsualValues();
}

function fillUsualValues() {
  const { value: format } = field("format");
  fill(Object.fromEntries(Object.entries(USUAL[format]).filter(([name]) => !chosen.has(name))));
  if (guests && !chosen.has("allows_guests")) guests.checked = format === "tournament";
}

function plan() {
  const fields = new FormData(form);
  /** @param {string} name */
  const number = (name) => Number(fields.get(name));
  const start = String(fields.get("starts_at"));
  const isUnmoved = saved && start === localDateTime(new Date(saved.starts_at), zone);
  return {
    ...optionsIn(fields),
    name: fields.get("name"),
    format: fields.get("format"),
    club: form.dataset.club || null,
    starts_at: isUnmoved ? saved.starts_at : start,
    time_zone: zone,
    rounds: number("rounds"),
    best_of: number("best_of") || null,
    seconds: Math.round(60 * number("minutes")),
    break_seconds: fields.has("break_seconds") ? number("break_seconds") : undefined,
    days: number("days") || 1,
    difficulty: fields.get("difficulty"),
    weekly: fields.has("weekly"),
    allows_programs: fields.has("allows_programs"),
    allows_guests: guests?.checked,
  };
}

write("zone", zone);
if (saved) {
  const { name, format, rounds, best_of, break_seconds, days, rules } = saved;
  const { draw, scoring, max_recycles: limit } = rules;
  const isUsual = limit === usualLimit(rules);
  fill({ name, format, rounds, best_of, break_seconds, days, draw, scoring });
  fill({
    starts_at: localDateTime(new Date(saved.starts_at), zone),
    minutes: Number((saved.seconds / 60).toFixed(2)),
    difficulty: saved.difficulty ?? "easy",
    recycles: isUsual ? "default" : (limit ?? "unlimited"),
  });
  field("weekly").checked = saved.weekly;
  field("allows_programs").checked = saved.allows_programs;
  if (guests) guests.checked = saved.allows_guests;
} else {
  const nextQuarter = Math.ceil(Date.now() / QUARTER_MS + 1 / 3) * QUARTER_MS;
  field("starts_at").value ||= localDateTime(new Date(nextQuarter), zone);
}
fillUsualValues();
// After Back, the browser restores the fields once this script has run, with no input event. It
// skips any that are disabled, so none is until now.
addEventListener("pageshow", () => {
  const { value: format } = field("format");
  for (const [name, usual] of Object.entries(USUAL[format]))
    if (field(name).value !== String(usual)) chosen.add(name);
  if (guests && guests.checked !== (format === "tournament")) chosen.add("allows_guests");
  showFormat();
});
form.addEventListener("input", ({ target }) => {
  const { name } = /** @type {HTMLInputElement} */ (target);
  if (name === "format") showFormat();
  else chosen.add(name);
});
bindSubmit(form, async () => {
  const [method, route] = saved ? ["PUT", `events/${saved.code}/`] : ["POST", "events/"];
  const { code } = await send(method, route, plan());
  await navigateTo(`/events/${code}/`);
});
