/** A game on a daily deal. */

import { byId, pageData } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { bindDialogs } from "../table/dialogs.js";
import { bindResign } from "../table/resign.js";
import { showResult } from "../table/result.js";
import { Table } from "../table/table.js";

const table = new Table(showResult);
const game = pageData("game");
const question = game.ranked
  ? gettext("Resign? Your attempt is ranked as it stands.")
  : gettext("End this game?");

bindDialogs({ welcome: !game.deadline }); // a dialog must not use up a ranked attempt's time
bindResign(table, question, () => byId("result", HTMLDialogElement).showModal());
table.open(game);
