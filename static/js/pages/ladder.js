/** The ladder's page. */

import { bindRequest } from "../site/attempt.js";
import { showLocalTimes } from "../site/dom.js";
import { goToStart } from "../site/start-mark.js";

const start = document.getElementById("start");
if (start) bindRequest(start, () => goToStart(`/ladder/play/?draw=${start.dataset.draw}`));
showLocalTimes();
