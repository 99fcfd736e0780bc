/** The controls that the solo and the offline tables have, besides those of every table. */

/** @import { Table } from "./table.js" */
import { byId, write } from "../lib/dom.js";
import { NewGameDialog } from "./new-game.js";
import { showToast } from "./notices.js";
import { bindGiveUp } from "./resign.js";
import { bindShare } from "./share.js";

/** @param {Table} table @param {ConstructorParameters<typeof NewGameDialog>[0]} start */
export function bindCasualControls(table, start) {
  const newGame = new NewGameDialog(start);
  byId("new").addEventListener("click", () => newGame.open(table.live?.game));
  bindGiveUp(table, [byId("give-up"), byId("new-give-up")]);
  bindShare(table, byId("share-deal"), showToast);
  bindShare(table, byId("new-share"), (note) => {
    write("share-note", note);
    byId("share-note").scrollIntoView({ block: "nearest" });
  });
}
