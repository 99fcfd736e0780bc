/** Pages of clubs, events and friends: their forms and copy buttons. */

import { bindCopyButtons } from "../lib/copy-button.js";
import { localZone } from "../lib/dates.js";
import { ignoreStrayClicks } from "../lib/double-tap.js";
import { bindApiForms } from "./api-forms.js";

bindApiForms();
ignoreStrayClicks();
bindCopyButtons();
for (const field of document.querySelectorAll("input")) {
  if ("localZone" in field.dataset) field.value ||= localZone();
  if (field.readOnly) field.addEventListener("focus", () => field.select());
}
