/** A challenge's page: taking it, sending it, and the attempts as they come in. */

import { bindApiForms } from "../forms/api-forms.js";
import { bindRequest } from "../forms/requests.js";
import { bindCopyButton } from "../lib/copy-button.js";
import { showLocalTimes } from "../lib/dates.js";
import { byId } from "../lib/dom.js";
import { startRace } from "./start.js";

const RETRY_MS = 5000;

let latestRequest = 0;

/** Replaces only the list, so that a name that is half typed stays. */
async function refreshAttempts() {
  const request = ++latestRequest;
  const html = await fetch(location.href)
    .then((response) => (response.status < 429 ? response.text() : undefined))
    .catch(() => undefined);
  if (request !== latestRequest) return;
  if (html === undefined) return void setTimeout(refreshAttempts, RETRY_MS);
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("attempts");
  if (!fresh || fresh.dataset.version === byId("attempts").dataset.version) return;
  byId("attempts").dataset.version = fresh.dataset.version;
  byId("attempts").replaceChildren(...fresh.childNodes);
  showLocalTimes();
}

const accept = byId("accept");
bindRequest(accept, () => startRace({ against: "recording", game: accept.dataset.game }));
bindApiForms();

const copyLink = document.getElementById("copy-link"); // only the sender has one
if (copyLink) {
  bindCopyButton(copyLink, () => location.origin + location.pathname);
  // The player's socket sends this on connecting, and as an attempt begins or ends.
  addEventListener("unread", refreshAttempts);
}
