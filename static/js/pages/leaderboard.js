import { byId } from "../site/dom.js";
import { keepLive } from "../site/live-board.js";
import { bindCopyButtons } from "../site/share.js";

bindCopyButtons();
if (byId("live").dataset.socket) keepLive();
