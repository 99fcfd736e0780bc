/** @import { Table } from "./table.js" */
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { reopenResult } from "./result.js";

/** Makes the Resign button ask first. @param {Table} table @param {string} question */
export function bindResign(table, question) {
  byId("resign").addEventListener("click", () => {
    if (table.company) ask(table, table.company.stopQuestion, gettext("Yes, stop"));
    else ask(table, question, gettext("Yes, resign"));
  });
}

/**
 * The same, in the words of the casual table.
 * @param {Table} table @param {HTMLElement[]} buttons @param {() => string} question
 */
export function bindGiveUp(table, buttons, question = () => gettext("Give up this game?")) {
  for (const button of buttons)
    button.addEventListener("click", () => ask(table, question(), gettext("Yes, give up")));
}

/** @param {Table} table @param {string} question @param {string} yes */
function ask(table, question, yes) {
  const { live } = table;
  if (live?.game.status !== "playing") return reopenResult();
  const choices = {
    [gettext("Play on")]() {
      table.prompts.dismiss();
      table.showCursor(true);
    },
    [yes]: () => live.resign(),
  };
  table.prompts.pin(question, choices, "question");
  byId("offer").querySelector("button")?.focus();
}
