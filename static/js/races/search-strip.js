/** A strip under the top bar, which shows a search for a rival on any page but Together's own. */

/** @import { Search } from "./search.js" */
import { showHeadline } from "../lib/banners.js";
import { make, makeButton, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { reasonOf } from "../net/api.js";
import { cancelSearch, searchProgress } from "./search.js";

/** @type {HTMLElement | undefined} */
let strip;

/** @param {Search} [search] */
export function showSearchStrip(search) {
  if (!search || document.getElementById("searching")) {
    strip?.remove();
    strip = undefined;
    return;
  }
  strip ??= addStrip();
  write("search-news", search.isFound ? gettext("Rival found!") : gettext("Looking for a rival…"));
  write("search-progress", search.isFound ? "" : searchProgress(search));
}

function addStrip() {
  const news = Object.assign(make("span"), { id: "search-news", role: "status" });
  const progress = Object.assign(make("span", "quiet"), { id: "search-progress" });
  const cancel = () => cancelSearch().catch((error) => showHeadline(reasonOf(error)));
  const button = makeButton("link", gettext("Cancel"), cancel);
  const added = make("aside", "search-strip unless-covered", news, progress, button);
  added.ariaLabel = gettext("Quick match");
  document.querySelector("body > main")?.before(added);
  return added;
}
