/** A replay, with its review. */

/** @import { Replay, Review } from "../game/types.js" */
import { Board } from "../board/board.js";
import { get, post, postAsPlayer, reasonOf } from "../net/api.js";
import { checkCommitment } from "../replay/fairness.js";
import { Playback } from "../replay/playback.js";
import { summarise } from "../replay/review.js";
import { framesOf, withLine } from "../replay/timeline.js";
import { attempt, bindRequest, leaveFor } from "../site/attempt.js";
import { byId, pageData } from "../site/dom.js";
import { clock, points } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";
import { bindCopyButton } from "../site/share.js";
import { pointAt } from "../table/felt.js";

/** @type {Replay} */
const replay = pageData("replay");
const played = framesOf(replay);
const board = new Board(byId("board"));
const playback = new Playback(show);
let frames = played;
/** @type {Review | undefined} */
let review;

/** @param {number} step @param {boolean} isAutoplay */
function show(step, isAutoplay) {
  const { position, move, ms, score } = frames[step];
  if (isAutoplay && move === "A") board.flyHome(position.placement, () => {});
  else board.show(position.placement);
  const next = frames[step + 1];
  const isNotable = next?.score === null || (frames === played && step + 1 === review?.lost_at);
  pointAt(board, position, isNotable ? next.move : null);
  byId("deal-name").textContent =
    frames === played
      ? gettext("The game as played")
      : pgettext("sequence of moves", "The winning line");
  byId("score").textContent = score === null ? "–" : points(score, replay.rules);
  byId("time").textContent = score === null ? "–" : clock(ms);
  byId("moves").textContent = `${step}/${frames.length - 1}`;
  if (!review) return;
  byId("show-game").hidden = frames === played;
  byId("show-line").hidden = frames !== played;
}

/** @param {typeof frames} shown @param {number} step */
function load(shown, step) {
  frames = shown;
  playback.load(
    shown.map(({ ms }) => ms),
    step,
  );
}

/** @param {number} from_seq */
async function practise(from_seq) {
  const game = await postAsPlayer("games/", { again: replay.id, from_seq });
  await leaveFor(`/games/${game.id}/`);
}

async function showReview() {
  byId("review-retry").hidden = true;
  try {
    review = await get(`games/${replay.id}/review/`);
  } catch (error) {
    byId("review-text").textContent = reasonOf(error);
    byId("review-retry").hidden = false;
  }
  if (!review) return;
  byId("review-text").textContent = summarise(review, played);
  const { seq, line } = review.last_winnable ?? { seq: 0, line: [] };
  if (line.length === 0) return;
  byId("review-actions").hidden = false;
  byId("show-game").addEventListener("click", () => load(played, seq));
  bindRequest(byId("try-again"), () => practise(seq));
  byId("show-line").addEventListener("click", () => {
    load(withLine(played, seq, line), seq);
    board.element.scrollIntoView({ block: "nearest" });
    playback.play();
  });
  if (location.hash === "#review" && playback.step === 0) playback.jump(seq);
}

board.open(played[0].position.placement, replay.rules.draw, false);
load(played, 0);
if (location.hash !== "#review") playback.play();
checkCommitment(replay).then((finding) => byId("fairness").replaceChildren(finding));
if (replay.deck) {
  bindCopyButton(byId("copy-link"), () => location.origin + location.pathname);
  bindRequest(byId("play-deal"), () => practise(0));
}
if (replay.deck && replay.status !== "playing") {
  byId("review-retry").addEventListener("click", showReview);
  showReview();
}
document.getElementById("report-form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    await post(`games/${replay.id}/report/`, {
      note: byId("report-note", HTMLTextAreaElement).value,
    });
    byId("report-form").replaceWith(gettext("Thank you. An operator will look at it."));
  });
});
