/** Dates in the reader's own time zone. */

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

export function showLocalDates() {
  for (const time of document.querySelectorAll("time")) {
    if ("when" in time.dataset) time.textContent = formatDate(time.dateTime);
  }
}

/** As a datetime-local field holds it. Swedish dates are ISO's. @param {Date} moment @param {string} timeZone */
export const localDateTime = (moment, timeZone) =>
  moment.toLocaleString("sv", { timeZone }).replace(" ", "T").slice(0, 16);
