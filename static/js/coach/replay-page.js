/** A replay, with the coach's analysis and the solver's review. */

/** @import { Replay } from "../game/types.js" */
/** @import { Analysis, Mistake } from "./analysis.js" */
/** @import { Review } from "./review.js" */
import { Board } from "../board/board.js";
import { bindRequest, navigateTo, tryRequest } from "../forms/requests.js";
import { bindCopyButton, bindCopyButtons } from "../lib/copy-button.js";
import { byId, makeButton, pageData, write } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { get, post, postAsPlayer, reasonOf } from "../net/api.js";
import { checkCommitment } from "../replay/fairness.js";
import { Playback } from "../replay/playback.js";
import { drawnBy, framesOf, withLine } from "../replay/timeline.js";
import { pointAt } from "../table/felt.js";
import { endingInWords, fetchAnalysis } from "./analysis.js";
import { drawChances } from "./chances.js";
import { showLesson } from "./lesson.js";
import { markMistake } from "./marks.js";
import { introduceLine, reconcile, summarise } from "./review.js";

const RETRY_MS = 3000;

/** @type {Replay} */
const replay = pageData("replay");
const played = framesOf(replay);
const isReviewed = Boolean(replay.deck) && replay.status !== "playing";
const wantsSolution = location.hash === "#solution";
const board = new Board(byId("board"));
const playback = new Playback(show);
const AS_PLAYED = gettext("The game as played");
/** What is on the board: the game, or a variation that leaves it after `seq` moves. */
let shown = { frames: played, name: AS_PLAYED, seq: 0 };
/** @type {Review | undefined} */
let review;
/** @type {Analysis | undefined} */
let analysis;
/** @type {Mistake | undefined} The one that the notes explain. */
let chosen;
/** @type {ReturnType<typeof drawChances> | undefined} */
let markOnGraph;

/** @param {number} step @param {boolean} isAutoplay */
function show(step, isAutoplay) {
  const { frames, name } = shown;
  const { position, move, ms, score, moves } = frames[step];
  if (isAutoplay && move === "A") board.flyHome(position.placement, () => {});
  else board.show(position.placement);
  const next = frames[step + 1];
  pointAt(board, position, next?.score === null ? next.move : null);
  byId("deal-name").textContent = name;
  byId("score").textContent = score === null ? "–" : formatScore(score, replay.rules);
  byId("time").textContent = score === null ? "–" : formatTime(ms);
  const counted = `${moves}/${frames[frames.length - 1].moves}`;
  byId("moves").textContent = byId("scrubber").ariaValueText = counted;
  if (isReviewed) comment(step);
}

/** Shows what the coach and the solver have to say of the position on the board. @param {number} step */
function comment(step) {
  const { frames, seq } = shown;
  const isInVariation = frames !== played;
  markOnGraph?.(isInVariation ? seq : step, isInVariation);
  const mistake = isInVariation ? undefined : mistakeAt(step + 1);
  if (mistake) choose(mistake);
  const isBlamed = mistake || (!isInVariation && review?.lost_at === step + 1);
  // The cause's cards stay marked after the move, to show what it did to them.
  const explained = isInVariation ? undefined : (mistake ?? mistakeAt(step));
  markMistake(board, frames[step].position, drawnBy(frames, step), {
    move: isBlamed ? played[step + 1].move : "",
    cards: explained?.cards,
  });
  const isInLine = isInVariation && step > seq;
  write(
    "try-again",
    isInLine ? gettext("Try again from where this began") : gettext("Try again from here"),
  );
}

/** @param {number} seq */
const mistakeAt = (seq) => analysis?.mistakes.find((mistake) => mistake.seq === seq);

/** @param {Mistake} mistake */
function choose(mistake) {
  chosen = mistake;
  showLesson(mistake, true);
  for (const [index, tab] of [...byId("mistakes").children].entries()) {
    tab.ariaCurrent = analysis?.mistakes[index] === mistake ? "true" : null;
  }
}

/** @param {Mistake} mistake */
function showMistake({ seq }) {
  showGame(seq - 1);
  byId("cause").scrollIntoView({ block: "nearest" });
  scrollToBoard();
}

const scrollToBoard = () => board.element.scrollIntoView({ block: "nearest" });

/** @param {typeof shown} next */
function load(next) {
  shown = next;
  write("line-note", "");
  playback.load(
    next.frames.map(({ ms }) => ms),
    next.seq,
  );
  document.getElementById("show-game")?.toggleAttribute("hidden", next.frames === played);
}

/** @param {number} seq */
const showGame = (seq) => load({ frames: played, name: AS_PLAYED, seq });

/** A link may end in "#move-12". */
function showLinkedMove() {
  const seq = Number(location.hash.match(/^#move-(\d+)$/)?.[1] ?? 0);
  showGame(Math.min(seq, played.length - 1));
}

/** @param {string} name @param {number} seq @param {string[]} line */
function playLine(name, seq, line) {
  load({ frames: withLine(played, seq, line), name, seq });
  scrollToBoard();
  playback.play();
}

/** @param {number} from_seq */
async function practise(from_seq) {
  const game = await postAsPlayer("games/", { again: replay.id, from_seq });
  await navigateTo(`/games/${game.id}/`);
}

/** From the position on the board, or else the last one before it in which the game went on. */
const tryAgain = () =>
  practise(Math.min(playback.step, shown.frames === played ? played.length - 2 : shown.seq));

/**
 * Awaits an answer, or says why there is none. After a lost connection it presses Retry by itself.
 * @template T
 * @param {Promise<T>} request @param {HTMLElement} status @param {HTMLElement} retry
 */
async function answerTo(request, status, retry) {
  retry.hidden = true;
  return request.catch((error) => {
    status.textContent = reasonOf(error);
    retry.hidden = false;
    if (error.code === "offline") setTimeout(() => retry.hidden || retry.click(), RETRY_MS);
    return undefined;
  });
}

const showHindsightNote = () =>
  review && analysis && write("hindsight", reconcile(review, analysis));

/** On a phone, the solver's own section is out of sight. */
const repeatStatusByTheBoard = () => write("line-note", byId("review-text").textContent ?? "");

async function showReview() {
  const request = get(`games/${replay.id}/review/`);
  review = await answerTo(request, byId("review-text"), byId("review-retry"));
  if (!review) return wantsSolution && repeatStatusByTheBoard();
  byId("review-text").textContent = summarise(review, played);
  showHindsightNote();
  if (wantsSolution) showSolution(review);
  byId("review-actions").hidden = !review.last_winnable?.line.length;
}

/** Plays the solver's line and says where it starts, or says why there is none. @param {Review} review */
function showSolution(review) {
  const { seq = 0, line = [] } = review.last_winnable ?? {};
  if (line.length > 0) playLine(pgettext("sequence of moves", "The winning line"), seq, line);
  write("line-note", introduceLine(review, played));
  byId("line-note").scrollIntoView({ block: "nearest" });
}

async function showAnalysis() {
  analysis = await answerTo(fetchAnalysis(replay.id), byId("ending"), byId("analysis-retry"));
  if (!analysis) return;
  const { mistakes } = analysis;
  byId("ending").textContent = endingInWords(analysis);
  byId("accuracy").textContent = String(Math.round(analysis.accuracy));
  byId("mistakes").replaceChildren(...mistakes.map(tabFor));
  byId("mistakes").hidden = mistakes.length < 2;
  byId("analysis").hidden = false;
  showHindsightNote();
  const practiseLink = document.getElementById("practise");
  practiseLink?.setAttribute("href", `/mistakes/${replay.id}/${mistakes[0]?.seq}/`);
  practiseLink?.toggleAttribute("hidden", mistakes.length === 0);
  markOnGraph = drawChances(analysis, played.length - 1, showGame);
  const [worst] = [...mistakes].sort((a, b) => b.loss - a.loss);
  if (worst) choose(worst);
  if (worst && location.hash === "#review" && playback.step === 0) showMistake(worst);
  else comment(playback.step);
}

/** @param {Mistake} mistake */
const tabFor = (mistake) =>
  makeButton("", gettext("Move %(number)s", { number: mistake.seq }), () => showMistake(mistake));

board.open(played[0].position.placement, replay.rules.draw, false);
showLinkedMove();
addEventListener("hashchange", showLinkedMove);
if (!location.hash) playback.play();
checkCommitment(replay).then((finding) => byId("fairness").replaceChildren(finding));
if (replay.deck) {
  bindCopyButton(byId("copy-link"), () => location.origin + location.pathname);
  bindCopyButtons();
  bindRequest(byId("play-deal"), () => practise(0));
}
if (isReviewed) {
  bindRequest(byId("try-again"), tryAgain);
  byId("show-move").addEventListener("click", () => chosen && showMistake(chosen));
  byId("show-better").addEventListener("click", () => {
    if (chosen) playLine(gettext("The better plan"), chosen.seq - 1, chosen.plan);
  });
  byId("show-line").addEventListener("click", () => review && showSolution(review));
  byId("review-retry").addEventListener("click", showReview);
  byId("analysis-retry").addEventListener("click", showAnalysis);
  byId("show-game").addEventListener("click", () => showGame(shown.seq));
  if (wantsSolution) repeatStatusByTheBoard();
  showReview();
  showAnalysis();
}
document.getElementById("report-form")?.addEventListener("submit", (event) => {
  event.preventDefault();
  tryRequest(async () => {
    await post(`games/${replay.id}/report/`, {
      note: byId("report-note", HTMLTextAreaElement).value,
    });
    byId("report-form").replaceWith(gettext("Thank you. An operator will look at it."));
  });
});
