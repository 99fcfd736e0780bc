import { bindCopyButtons } from "../lib/copy-button.js";
import { keepLive } from "./live-board.js";

bindCopyButtons();
keepLive();
