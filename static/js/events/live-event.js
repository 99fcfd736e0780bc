/** @import { EventFrame } from "./types.js" */
import { LiveFeed } from "../net/live-feed.js";

/** @extends {LiveFeed<EventFrame>} */
export class LiveEvent extends LiveFeed {
  /** @param {EventFrame} first @param {string} path @param {() => void} changed */
  constructor(first, path, changed) {
    super(path, first, (frame) => (frame.type === "event" ? frame : undefined), changed);
  }
}
