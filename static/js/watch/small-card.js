/** The cards that are only watched. static/css/watch.css sizes them. */

/** @import { Card } from "../game/types.js" */
import { faceSvg } from "../board/faces.js";
import { rankGlyph, suitGlyph } from "../board/glyphs.js";
import { make } from "../lib/dom.js";
import { pace } from "../settings/motion.js";
import { preferences } from "../settings/preferences.js";

const FLIGHT_MS = 380;

/** @param {Card | null} face None for a card that is face down. */
export function smallCard(face) {
  if (!face) return make("div", "small-card", make("div", "back"));
  const front = make("div", "front");
  front.dataset.suit = face[1];
  front.dataset.code = face.replace("T", "10"); // for the spreadsheet disguise
  front.innerHTML = faceSvg(face, true, preferences.faces) + thumbnailSvg(face);
  const card = make("div", "small-card up", front);
  card.dataset.face = face;
  return card;
}

/**
 * A seat's colour and shape, as on the backs of its cards.
 * @param {number} seat An index.
 */
export function deckMark(seat) {
  const mark = make("span", "deck-mark");
  mark.dataset.deck = String(seat);
  return mark;
}

/**
 * Flies a card in from elsewhere on the screen. A copy makes the trip, above the whole page, since
 * a scrolling parent would cut off the card itself.
 * @param {HTMLElement} card Already in its place. @param {DOMRect} from
 */
export function flyIn(card, from) {
  const to = card.getBoundingClientRect();
  if (!pace() || !to.width || !from.width || document.hidden) return;
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  delete copy.dataset.face;
  const flight = make("div", "card-flight", copy);
  flight.ariaHidden = "true";
  flight.style.setProperty("--small-width", `${to.width}px`);
  document.body.append(flight);
  card.classList.add("arriving");
  const transform = [from, to].map(
    ({ x, y, width }) => `translate(${x}px, ${y}px) scale(${width / to.width})`,
  );
  const trip = flight.animate({ transform }, { duration: FLIGHT_MS * pace(), easing: "ease-out" });
  trip.onfinish = trip.oncancel = () => {
    flight.remove();
    card.classList.remove("arriving");
  };
}

/** For a card too small for a picture: its rank and suit fill it. @param {Card} card */
const thumbnailSvg = ([rank, suit]) =>
  `<svg class="thumbnail" viewBox="0 0 100 140" aria-hidden="true">${rankGlyph(rank, 29, 12, 58, 3.6)}${suitGlyph(suit, 50, 106, 54)}</svg>`;
