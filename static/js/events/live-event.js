/** @import { Frame } from "./types.js" */
import { LiveFeed } from "../net/live-feed.js";

/** @extends {LiveFeed<Frame>} */
export class LiveEvent extends LiveFeed {
  /** @param {Frame} first @param {string} path @param {() => void} changed */
  constructor(first, path, changed) {
    super(path, first, (frame) => (frame.type === "event" ? frame : undefined), changed);
  }
}
