/** A replay's playback controls: play, pause, step, scrub and speed. */

import { byId } from "../lib/dom.js";
import { keyOf } from "../lib/keys.js";

const SPEEDS = [1, 2, 4, 8, 0.5];
// Two moves in one instant would look like one, and the first move has no time before it.
const SHORTEST_GAP_MS = 120;
const FIRST_GAP_MS = 600;
// A longer one, such as the wait for time to run out, would look like a fault.
const LONGEST_GAP_MS = 3000;

export class Playback {
  step = 0;
  /** @type {number[]} When each step happens, in milliseconds. */
  #times = [0];
  #speed = 0;
  #timer = 0;
  #toggle = byId("play");
  #scrubber = byId("scrubber", HTMLInputElement);
  #show;

  /** @param {(step: number, isAutoplay: boolean) => void} show */
  constructor(show) {
    this.#show = show;
    const keys = {
      " ": () => (this.#timer ? this.pause() : this.play()),
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
    };
    this.#toggle.addEventListener("click", keys[" "]);
    byId("back").addEventListener("click", keys.ArrowLeft);
    byId("forward").addEventListener("click", keys.ArrowRight);
    this.#scrubber.addEventListener("input", () => this.jump(this.#scrubber.valueAsNumber));
    byId("speed").addEventListener("click", () => {
      this.#speed = (this.#speed + 1) % SPEEDS.length;
      byId("speed").textContent = `${SPEEDS[this.#speed]}×`;
      if (this.#timer) this.play();
    });
    addEventListener("keydown", (event) => {
      const key = keyOf(event);
      const act = new Map(Object.entries(keys)).get(key);
      const ownsKey = key === " " ? "button, summary, textarea" : "input, textarea";
      if (!act || document.activeElement?.matches(ownsKey)) return;
      event.preventDefault();
      act();
    });
  }

  /** @param {number[]} times @param {number} step */
  load(times, step) {
    this.#times = times;
    this.#scrubber.max = String(times.length - 1);
    this.jump(step);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.#goTo(Math.max(0, Math.min(step, this.#times.length - 1)), false);
  }

  play() {
    if (this.step === this.#times.length - 1) this.jump(0);
    this.#toggle.ariaPressed = "true";
    this.#scheduleNext();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.ariaPressed = "false";
  }

  #scheduleNext() {
    clearTimeout(this.#timer);
    if (this.step === this.#times.length - 1) return this.pause();
    const gap = Math.min(this.#times[this.step + 1] - this.#times[this.step], LONGEST_GAP_MS);
    const wait = Math.max(gap, this.step === 0 ? FIRST_GAP_MS : SHORTEST_GAP_MS);
    this.#timer = setTimeout(() => {
      this.#goTo(this.step + 1, true);
      this.#scheduleNext();
    }, wait / SPEEDS[this.#speed]);
  }

  /** @param {number} step @param {boolean} isAutoplay */
  #goTo(step, isAutoplay) {
    this.step = step;
    this.#scrubber.valueAsNumber = step;
    this.#show(step, isAutoplay);
  }
}
