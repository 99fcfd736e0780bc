/** Pages of clubs, events and friends: their forms, dates and copy buttons. */

import { bindApiForms } from "../site/api-forms.js";
import { localZone, showLocalDates } from "../site/dates.js";
import { ignoreStrayClicks } from "../site/double-tap.js";
import { bindCopyButtons } from "../site/share.js";

bindApiForms();
ignoreStrayClicks();
showLocalDates();
bindCopyButtons();
for (const field of document.querySelectorAll("input")) {
  if ("localZone" in field.dataset) field.value ||= localZone();
  if (field.readOnly) field.addEventListener("focus", () => field.select());
}
