import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf } from "../../static/js/lib/keys.js";

const event = (key, code, held = "") => ({
  key,
  code,
  ctrlKey: held.includes("ctrl"),
  metaKey: held.includes("meta"),
  altKey: held.includes("alt"),
  shiftKey: held.includes("shift"),
  isComposing: held.includes("composing"),
  getModifierState: (name) => held.includes(name),
});

/** Each case is the key typed, the physical key, what is held, and the name. */
const LAYOUTS = {
  US: [
    ["d", "KeyD", "", "d"],
    ["3", "Digit3", "", "3"],
    ["#", "Digit3", "shift", "#"],
    ["?", "Slash", "shift", "?"],
    ["ArrowUp", "ArrowUp", "shift", "ArrowUp"],
    ["z", "KeyZ", "meta", "Ctrl+z"],
    ["Z", "KeyZ", "meta shift", "Ctrl+Shift+z"],
    ["d", "KeyD", "alt", ""],
    ["ArrowLeft", "ArrowLeft", "alt", ""],
  ],
  "Caps Lock": [
    ["D", "KeyD", "", "d"],
    ["Z", "KeyZ", "ctrl", "Ctrl+z"],
    ["z", "KeyZ", "ctrl shift", "Ctrl+Shift+z"],
  ],
  Russian: [
    ["в", "KeyD", "", "d"],
    ["Я", "KeyZ", "ctrl", "Ctrl+z"],
    ["н", "KeyY", "ctrl", "Ctrl+y"],
    ["?", "Digit7", "shift", "?"],
    [";", "Digit4", "shift", ";"],
  ],
  "Arabic, Greek, Hindi and Persian": [
    ["لا", "KeyB", "", "b"],
    ["؟", "Slash", "shift", "?"],
    ["δ", "KeyD", "", "d"],
    ["्", "KeyD", "", "d"],
    ["۳", "Digit3", "", "3"],
  ],
  "AZERTY and Czech": [
    ["z", "KeyW", "ctrl", "Ctrl+z"],
    ["w", "KeyZ", "ctrl", "Ctrl+w"],
    ["&", "Digit1", "", "1"],
    ["é", "Digit2", "", "2"],
    ["2", "Digit2", "shift", "2"],
    ["?", "KeyM", "shift", "?"],
    ["š", "Digit3", "", "3"],
  ],
  "QWERTZ, Dvorak and Bépo": [
    ["z", "KeyY", "ctrl", "Ctrl+z"],
    ["d", "KeyH", "", "d"],
    [";", "KeyZ", "ctrl", "Ctrl+;"],
    ["à", "KeyZ", "ctrl", "Ctrl+à"],
  ],
  "the number pad": [
    ["4", "Numpad4", "", "4"],
    ["ArrowLeft", "Numpad4", "", "ArrowLeft"],
    ["Enter", "NumpadEnter", "", "Enter"],
  ],
  AltGr: [
    ["ż", "KeyZ", "ctrl alt AltGraph", "ż"],
    ["z", "KeyZ", "ctrl alt AltGraph", ""],
    ["#", "Digit3", "AltGraph", "#"],
    ["?", "KeyW", "ctrl alt AltGraph", "?"],
  ],
  "an input method": [
    ["Process", "KeyD", "", "d"],
    ["ｄ", "KeyD", "", "d"],
    ["　", "Space", "", " "],
    ["Enter", "Enter", "composing", ""],
    ["Dead", "KeyD", "", "Dead"],
  ],
};

for (const [layout, cases] of Object.entries(LAYOUTS)) {
  test(`keys with ${layout}`, () => {
    for (const [key, code, held, name] of cases)
      assert.equal(keyOf(event(key, code, held)), name, `${held} ${key}`);
  });
}
