/** Dates in the reader's own time zone. */

import { setCookie } from "./cookies.js";
import { locale } from "./i18n.js";

export const localZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** As "Fri 12 Jun, 16:00 BST". @param {string} moment */
export const formatDate = (moment) =>
  new Date(moment).toLocaleString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** Tells the server the zone, for its dates and for streaks. */
export const rememberZone = () => setCookie("klondike_zone", localZone());

/** Gives times the reader's own clock, and mends any date that the server wrote for another zone. */
export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const { dateTime, dataset } = time;
    const moment = new Date(dateTime);
    if (dataset.as === "moment") time.textContent = formatDate(dateTime);
    else if (dataset.as === "time")
      time.textContent = moment.toLocaleTimeString(locale, { timeStyle: "short" });
    else if (dataset.as === "date" && !dateTime.startsWith(moment.toLocaleDateString("sv")))
      time.textContent = moment.toLocaleDateString(locale, { dateStyle: "medium" });
  }
}

/** As a datetime-local field holds it. Swedish dates are ISO's. @param {Date} moment @param {string} timeZone */
export const localDateTime = (moment, timeZone) =>
  moment.toLocaleString("sv", { timeZone }).replace(" ", "T").slice(0, 16);
