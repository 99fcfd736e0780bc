import { keepLive } from "../site/live-board.js";
import { bindCopyButtons } from "../site/share.js";

bindCopyButtons();
keepLive();
