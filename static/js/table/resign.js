/** @import { Table } from "./table.js" */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * Makes the Resign button ask first.
 * @param {Table} table @param {string} question @param {() => void} ifOver
 */
export function bindResign(table, question, ifOver) {
  byId("resign").addEventListener("click", () => {
    const { live } = table;
    if (live?.game.status !== "playing") return ifOver();
    table.prompts.pin(question, {
      [gettext("Play on")]: () => table.prompts.dismiss(),
      [gettext("Yes, resign")]: () => live.resign(),
    });
  });
}
