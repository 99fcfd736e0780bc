/** The winner's cascade: cards leap off the foundations and bounce away, leaving trails. */

/** @import { Board } from "./board.js" */
/** @import { Sprite } from "./sprite.js" */
import { FOUNDATIONS } from "../game/piles.js";
import { make } from "../lib/dom.js";
import { faceSvg } from "./faces.js";

const STEP_MS = 1000 / 60;
const STEPS_BETWEEN_CARDS = 9;
const MOST_STEPS_A_FRAME = 2;
const BOUNCE = 0.76;

/** @typedef {{picture: HTMLCanvasElement, x: number, y: number, dx: number, dy: number}} Flyer */

/**
 * @param {Board} board
 * @param {() => void} onEnd Called when the last card has left.
 * @returns {() => void} Stops it and clears it away.
 */
export function startCascade(board, onEnd) {
  const { clientWidth: width, clientHeight: height } = board.element;
  // In whole pixels, here and below, so that drawImage copies without resampling.
  const [cardWidth, cardHeight] = [board.layout.cardWidth, board.layout.cardHeight].map(Math.round);
  const [canvas, context] = makeCanvas(width, height);
  canvas.className = "cascade";
  board.element.append(canvas);
  board.element.classList.add("cascading");

  const waiting = board.placement[FOUNDATIONS[0]].flatMap((_, index) =>
    FOUNDATIONS.map((pile) => board.run(pile, index)[0]),
  );
  /** @type {Flyer[]} */
  let flying = [];
  let steps = 0;
  let simulatedUntil = performance.now();

  async function launch() {
    const sprite = waiting.pop();
    if (!sprite?.place) return;
    const { x, y } = sprite.place;
    const picture = await pictureOf(sprite, cardWidth, cardHeight);
    const leftwards = Math.random() < x / width;
    const dx = (leftwards ? -1 : 1) * width * (0.003 + Math.random() * 0.004);
    flying.push({ picture, x, y, dx, dy: -Math.random() * height * 0.012 });
  }

  function step() {
    // The board is shorter once the result sheet has its news.
    const floor = Math.min(height, board.element.clientHeight) - cardHeight;
    if (steps++ % STEPS_BETWEEN_CARDS === 0) launch();
    for (const card of flying) {
      card.dy += height * 0.0009;
      card.x += card.dx;
      card.y = Math.min(card.y + card.dy, floor);
      if (card.y === floor) card.dy *= -BOUNCE;
      context.drawImage(
        card.picture,
        Math.round(card.x),
        Math.round(card.y),
        cardWidth,
        cardHeight,
      );
    }
    flying = flying.filter(({ x }) => x > -cardWidth && x < width);
  }

  let frame = requestAnimationFrame(function animate(now) {
    // Fixed steps keep the trails evenly spaced at any frame rate.
    simulatedUntil = Math.max(simulatedUntil, now - MOST_STEPS_A_FRAME * STEP_MS);
    for (; simulatedUntil < now; simulatedUntil += STEP_MS) step();
    if (waiting.length > 0 || flying.length > 0) frame = requestAnimationFrame(animate);
    else onEnd();
  });

  return () => {
    cancelAnimationFrame(frame);
    canvas.remove();
    board.element.classList.remove("cascading");
  };
}

/** @param {Sprite} sprite @param {number} width @param {number} height */
async function pictureOf({ element, place }, width, height) {
  const [picture, context] = makeCanvas(width, height);
  const { color, backgroundColor } = getComputedStyle(element.lastElementChild ?? element);
  context.roundRect(0.5, 0.5, width - 1, height - 1, width * 0.08);
  context.fillStyle = backgroundColor;
  context.strokeStyle = "#0006";
  context.fill();
  context.stroke();
  if (!place?.face) return picture;
  const sized = `<svg color="${color}" width="${picture.width}" height="${picture.height}"`;
  const svg = faceSvg(place.face, place.large, place.faces).replace("<svg", sized);
  const face = new Image();
  face.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await face.decode();
  context.drawImage(face, 0, 0, width, height);
  return picture;
}

/**
 * @param {number} width @param {number} height
 * @returns {[HTMLCanvasElement, CanvasRenderingContext2D]}
 */
function makeCanvas(width, height) {
  const density = Math.min(devicePixelRatio, 2);
  const canvas = make("canvas");
  canvas.width = width * density;
  canvas.height = height * density;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(density, density);
  return [canvas, context];
}
