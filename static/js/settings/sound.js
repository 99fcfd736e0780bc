/** Soft sounds, synthesised with Web Audio. */

import { preferences, setPreferences, watchPreferences } from "./preferences.js";
import { inSheet } from "./view.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let noiseBuffer;

const PENTATONIC = [0, 2, 4, 7, 9];
/** The frequency of a step of the pentatonic scale from middle C. @param {number} step */
const pitch = (step) => 262 * 2 ** (Math.floor(step / 5) + PENTATONIC[step % 5] / 12);

export const sounds = {
  draw: () => rustle(2600, 0.07, 0.1),
  place: () => rustle(900, 0.06, 0.25, 0.1),
  undo: () => rustle(1500, 0.1, 0.1),
  shuffle() {
    for (let i = 0; i < 9; i++) rustle(1800 + i * 90, 0.05, 0.08, i * 0.05);
  },
  /** @param {number} cardsHome */
  home: (cardsHome) => chime(pitch(2 + Math.floor(cardsHome / 5)), 0.28, 0.06, 0.08),
  refuse: () => chime(140, 0.12, 0.1),
  win() {
    for (const [i, step] of [5, 7, 8, 10, 12].entries()) chime(pitch(step), 0.9, 0.07, i * 0.11);
  },
};

/** Makes a button the sound switch. @param {HTMLElement} button */
export function bindSoundButton(button) {
  button.addEventListener("click", () => {
    setPreferences({ sound: !preferences.sound });
    sounds.draw();
  });
  watchPreferences(() => {
    button.ariaPressed = String(preferences.sound);
  });
}

/** @param {number} frequency @param {number} seconds @param {number} volume */
function chime(frequency, seconds, volume, delay = 0) {
  const audio = audioContext();
  if (!audio) return;
  const tone = new OscillatorNode(audio, { frequency });
  play(tone, tone, seconds, volume, delay);
}

/** @param {number} frequency @param {number} seconds @param {number} volume */
function rustle(frequency, seconds, volume, delay = 0) {
  const audio = audioContext();
  if (!audio) return;
  if (!noiseBuffer) {
    noiseBuffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    const samples = noiseBuffer.getChannelData(0);
    for (const i of samples.keys()) samples[i] = Math.random() * 2 - 1;
  }
  const noise = new AudioBufferSourceNode(audio, { buffer: noiseBuffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  play(noise, noise.connect(filter), seconds, volume, delay);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} seconds @param {number} volume @param {number} delay
 */
function play(source, output, seconds, volume, delay) {
  const start = source.context.currentTime + delay;
  const envelope = new GainNode(source.context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(envelope).connect(source.context.destination);
  source.start(start);
  source.stop(start + seconds);
}

/** Browsers allow sound only once the player has touched the page. */
function audioContext() {
  if (!preferences.sound || inSheet() || navigator.userActivation?.hasBeenActive === false)
    return undefined;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume(); // iOS leaves it "interrupted" after a call
  return context;
}
