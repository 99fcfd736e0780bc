/** The ladder's page. */

import { bindRequest } from "../forms/requests.js";
import { goToStart } from "../table/start-intent.js";

const start = document.getElementById("start");
if (start) bindRequest(start, () => goToStart(`/ladder/play/?draw=${start.dataset.draw}`));

// A game on another device, or in another tab, changes the rating and the stakes.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && navigator.onLine) location.reload();
});
