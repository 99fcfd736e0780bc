/** What was new about a game that has ended, such as a trophy or a best time, on its result sheet. */

import { byId, make, makeButton, makeLink, makePicture } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { callOnce } from "../net/api.js";
import { rememberEarned } from "./looks.js";

/** @typedef {{kind: string, key: string, text: string, detail: string, picture: string}} NewsItem */

const TROPHIES = "/trophies/";
const MOST_TROPHIES_NAMED = 3;
/** @type {Record<string, string>} The page that shows each kind, if any does. */
const PAGES = { trophy: TROPHIES, medal: "/daily/" };

/** @type {string | undefined} */
let askedFor;

/** The sheet is complete without it, so a failure is not shown. @param {string} id */
export async function showNews(id) {
  if (askedFor === id) return;
  askedFor = id;
  const answer = await callOnce("GET", `/api/v1/games/${id}/news/`).catch(() => null);
  /** @type {NewsItem[]} */
  const news = answer?.news ?? [];
  for (const { kind, key } of news) if (kind === "unlock") rememberEarned(key);
  if (askedFor === id) byId("result-news").replaceChildren(...itemsFor(news));
}

export function clearNews() {
  askedFor = undefined;
  byId("result-news").replaceChildren();
}

/** One win can earn many trophies, and the sheet must stay low. @param {NewsItem[]} news */
function itemsFor(news) {
  const unnamed = news.filter(({ kind }) => kind === "trophy").slice(MOST_TROPHIES_NAMED);
  const named = news.filter((item) => !unnamed.includes(item));
  if (unnamed.length === 0) return named.map(itemFor);
  const text = ngettext("%(count)s more trophy", "%(count)s more trophies", unnamed.length);
  return [...named, { ...unnamed[0], text }].map(itemFor);
}

/** The first is the most notable, and gets its detail. @param {NewsItem} item @param {number} index */
function itemFor({ kind, text, detail, picture }, index) {
  const words = make("span", "", make("b", "", labelFor(kind, text)));
  if (index === 0 && detail) words.append(" ", make("small", "", detail));
  const item = make("li", "", make("span", "picture", makePicture(picture)), words);
  item.dataset.kind = kind;
  return item;
}

/** Leads to where the item is shown, or for a look, chosen. @param {string} kind @param {string} text */
function labelFor(kind, text) {
  if (kind === "unlock") return makeButton("link", text, () => byId("settings").click());
  return PAGES[kind] ? makeLink(PAGES[kind], text) : text;
}
