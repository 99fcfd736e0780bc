/** @import { EventFrame } from "./types.js" */
import { gettext } from "../lib/i18n.js";
import { LiveFeed } from "../net/live-feed.js";

/** @extends {LiveFeed<EventFrame>} */
export class LiveEvent extends LiveFeed {
  /** @param {EventFrame} first @param {string} path @param {() => void} changed */
  constructor(first, path, changed) {
    super(
      path,
      first,
      (frame) => (frame.type === "event" ? withLocalName(frame) : undefined),
      changed,
    );
  }
}

/** A new site's own tournament is named in English, since all viewers share one frame. @param {EventFrame} frame */
function withLocalName(frame) {
  if (frame.event.name !== "Daily tournament") return frame;
  return { ...frame, event: { ...frame.event, name: gettext("Daily tournament") } };
}
