/** The boards of a finished race or round, side by side on one clock. */

/** @import { Replay } from "../game/types.js" */
/** @import { Race } from "./types.js" */
import { Board } from "../board/board.js";
import { byId, make, makeLink, pageData, write } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { ngettext, pgettext } from "../lib/i18n.js";
import { Playback } from "../replay/playback.js";
import { framesOf } from "../replay/timeline.js";
import { nameplate } from "./racers.js";

/** @type {{race: Pick<Race, "players" | "seat" | "rules" | "seconds">, replays: Record<string, Replay>}} */
const { race, replays } = pageData("data");

const lanes = race.players.flatMap((racer) => {
  if (!racer.game || !replays[racer.game]) return []; // deleted, or damaged
  const [felt, figures] = [make("div", "board"), make("span")];
  const link = makeLink(`/replays/${racer.game}/#review`, pgettext("noun", "Review"));
  const heading = make("header", "", nameplate(racer, race), figures, link);
  byId("lanes").append(make("section", "lane", heading, felt));
  const frames = framesOf(replays[racer.game]).filter(({ ms }) => ms <= race.seconds * 1000);
  const board = new Board(felt);
  board.open(frames[0].position.placement, race.rules.draw, false);
  return [{ frames, board, figures, shown: frames[0] }];
});

const moments = new Set(lanes.flatMap(({ frames }) => frames.map(({ ms }) => ms)));
const times = [...moments].sort((a, b) => a - b);

const playback = new Playback((step, isAutoplay) => {
  write("time", formatTime(times[step]));
  byId("scrubber").ariaValueText = formatTime(times[step]); // a step here is nobody's move number
  for (const lane of lanes) {
    const frame = lane.frames.findLast(({ ms }) => ms <= times[step]) ?? lane.frames[0];
    const { position, move, score } = frame;
    const home = ngettext("%(count)s home", "%(count)s home", position.home);
    lane.figures.textContent = `${home} · ${formatScore(score ?? 0, race.rules)}`;
    if (frame === lane.shown) continue;
    lane.shown = frame;
    if (isAutoplay && move === "A") lane.board.flyHome(position.placement, () => {});
    else lane.board.show(position.placement);
  }
});
playback.load(times, 0);
playback.play();
