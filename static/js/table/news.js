/** What was new about a game that has ended, such as a trophy or a best time, on its result sheet. */

import { byId, make, makeLink } from "../lib/dom.js";
import { callOnce } from "../net/api.js";

/** @typedef {{kind: string, text: string, detail: string, picture: string}} NewsItem */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} The page that shows each kind, if any does. */
const PAGES = { trophy: "/trophies/", unlock: "/trophies/", medal: "/daily/" };

/** @type {string | undefined} */
let askedFor;

/** The sheet is complete without it, so a failure is not shown. @param {string} id */
export async function showNews(id) {
  if (askedFor === id) return;
  askedFor = id;
  const answer = await callOnce("GET", `/api/v1/games/${id}/news/`).catch(() => null);
  if (answer && askedFor === id) byId("result-news").replaceChildren(...answer.news.map(itemFor));
}

export function clearNews() {
  askedFor = undefined;
  byId("result-news").replaceChildren();
}

/** The first is the most notable, and gets its detail. @param {NewsItem} item @param {number} index */
function itemFor({ kind, text, detail, picture }, index) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 64 64");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", picture);
  const words = make("span", "", make("b", "", PAGES[kind] ? makeLink(PAGES[kind], text) : text));
  if (index === 0 && detail) words.append(" ", make("small", "", detail));
  const item = make("li", "", make("span", "picture", svg), words);
  item.dataset.kind = kind;
  return item;
}
