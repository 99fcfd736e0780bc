/** Pages of clubs, events and friends: their forms, dates and copy buttons. */

import { bindApiForms } from "../site/api-forms.js";
import { localZone, showLocalDates } from "../site/dates.js";
import { ignoreStrayClicks } from "../site/double-tap.js";
import { bindCopyButton } from "../site/share.js";

bindApiForms();
ignoreStrayClicks();
showLocalDates();
for (const button of document.querySelectorAll("button")) {
  const { copy } = button.dataset;
  if (copy) bindCopyButton(button, () => copy);
}
for (const field of document.querySelectorAll("input")) {
  if ("localZone" in field.dataset) field.value ||= localZone();
  if (field.readOnly) field.addEventListener("focus", () => field.select());
}
