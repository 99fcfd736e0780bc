/** Announces a trophy that a puzzle or a lesson has just earned, beside the verdict. */

import { byId, make, makeLink, makePicture } from "../lib/dom.js";
import { poll } from "../net/api.js";

/** Call it once the server has stored the result. Nothing depends on it, so it fails silently. */
export async function showTrophies() {
  /** @type {{news: {key: string, text: string, detail: string, picture: string}[]} | null} */
  const answer = await poll("trophies/news/").catch(() => null);
  const links = (answer?.news ?? []).map(({ key, text, detail, picture }) => {
    const link = Object.assign(makeLink(`/trophies/#${key}`, text), { title: detail });
    link.prepend(make("span", "table-only", makePicture(picture)));
    return link;
  });
  byId("trophies").replaceChildren(...links);
}

export const clearTrophies = () => byId("trophies").replaceChildren();
