/** A replay, with the coach's analysis and the solver's review. */

/** @import { Replay } from "../game/types.js" */
/** @import { Analysis, Mistake } from "./analysis.js" */
/** @import { Review } from "./review.js" */
import { Board } from "../board/board.js";
import { bindRequest, navigateTo, tryRequest } from "../forms/requests.js";
import { bindCopyButton, bindCopyButtons } from "../lib/copy-button.js";
import { byId, make, makeButton, pageData, write } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { get, post, postAsPlayer, reasonOf } from "../net/api.js";
import { checkCommitment } from "../replay/fairness.js";
import { Playback } from "../replay/playback.js";
import { framesOf, withLine } from "../replay/timeline.js";
import { pointAt } from "../table/felt.js";
import {
  betterInWords,
  endingInWords,
  fetchAnalysis,
  lossInWords,
  mistakeInWords,
} from "./analysis.js";
import { drawChances } from "./chances.js";
import { introduceLine, summarise } from "./review.js";

const RETRY_MS = 3000;

/** @type {Replay} */
const replay = pageData("replay");
const played = framesOf(replay);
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
/** @type {ReturnType<typeof drawChances> | undefined} */
let markOnGraph;

/** @param {number} step @param {boolean} isAutoplay */
function show(step, isAutoplay) {
  const { frames, name } = shown;
  const { position, move, ms, score, moves } = frames[step];
  if (isAutoplay && move === "A") board.flyHome(position.placement, () => {});
  else board.show(position.placement);
  const next = frames[step + 1];
  const blamed = [review?.lost_at, ...(analysis?.mistakes.map(({ seq }) => seq) ?? [])];
  const isNotable = next?.score === null || (frames === played && blamed.includes(step + 1));
  pointAt(board, position, isNotable ? next.move : null);
  byId("deal-name").textContent = name;
  byId("score").textContent = score === null ? "–" : formatScore(score, replay.rules);
  byId("time").textContent = score === null ? "–" : formatTime(ms);
  const counted = `${moves}/${frames[frames.length - 1].moves}`;
  byId("moves").textContent = byId("scrubber").ariaValueText = counted;
  showChance(step);
}

/** @param {number} step */
function showChance(step) {
  const isInVariation = shown.frames !== played;
  markOnGraph?.(isInVariation ? shown.seq : step, isInVariation);
}

const scrollToBoard = () => board.element.parentElement?.scrollIntoView({ block: "nearest" });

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

/** The solver and the coach see different cards, so they can blame different moves. */
function showHindsightNote() {
  const lostAt = review?.lost_at;
  const isHindsight = lostAt && analysis?.mistakes.every(({ seq }) => seq !== lostAt);
  byId("hindsight").hidden = !isHindsight;
}

/** On a phone, the solver's own section is out of sight. */
const repeatStatusByTheBoard = () => write("line-note", byId("review-text").textContent ?? "");

async function showReview() {
  const request = get(`games/${replay.id}/review/`);
  review = await answerTo(request, byId("review-text"), byId("review-retry"));
  if (!review) return wantsSolution && repeatStatusByTheBoard();
  byId("review-text").textContent = summarise(review, played);
  showHindsightNote();
  const { seq, line } = review.last_winnable ?? { seq: 0, line: [] };
  if (wantsSolution) showSolution(review);
  if (line.length === 0) return;
  byId("review-actions").hidden = false;
  bindRequest(byId("try-again"), () => practise(seq));
  byId("show-line").addEventListener("click", () => review && showSolution(review));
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
  const [first] = analysis.mistakes;
  byId("ending").textContent = endingInWords(analysis);
  byId("accuracy").textContent = String(Math.round(analysis.accuracy));
  byId("mistakes").replaceChildren(...analysis.mistakes.map(itemFor));
  byId("analysis").hidden = false;
  showHindsightNote();
  const practiseLink = document.getElementById("practise");
  practiseLink?.setAttribute("href", `/mistakes/${replay.id}/${first?.seq}/`);
  practiseLink?.toggleAttribute("hidden", !first);
  markOnGraph = drawChances(analysis, played.length - 1, showGame);
  if (first && location.hash === "#review" && playback.step === 0) showGame(first.seq - 1);
  else showChance(playback.step);
}

/** @param {Mistake} mistake */
function itemFor(mistake) {
  const position = makeButton("button", gettext("Show the move"), () => {
    showGame(mistake.seq - 1);
    scrollToBoard();
  });
  const better = makeButton("button primary", gettext("Watch the better plan"), () =>
    playLine(gettext("The better plan"), mistake.seq - 1, mistake.plan),
  );
  return make(
    "li",
    "",
    make("b", "", mistakeInWords(mistake)),
    make("p", "", `${lossInWords(mistake)} ${betterInWords(mistake)}`),
    make("div", "actions", position, better),
  );
}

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
if (replay.deck && replay.status !== "playing") {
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
