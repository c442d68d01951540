// The knock of a man on the board.

import { byId } from "../board/dom.js";
import { rememberedBox } from "./memory.js";

const isOn = rememberedBox(byId("sound"), true);
/** @type {AudioContext | undefined} */
let audio;

/** @param {number[]} pitches One note for each, in hertz. */
export function knock(...pitches) {
  if (!isOn.checked || !navigator.userActivation?.hasBeenActive) return;
  // Opening the sound device can take longer than a frame, so the move is drawn first.
  setTimeout(() => pitches.forEach(note), audio ? 0 : 250);
}

/** @type {(pitch: number, index: number) => void} */
function note(pitch, index) {
  audio ??= new AudioContext();
  const [start, tone, volume] = [audio.currentTime + index * 0.09, audio.createOscillator(), audio.createGain()];
  tone.type = "triangle";
  tone.frequency.setValueAtTime(pitch, start);
  volume.gain.setValueAtTime(0.16, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.09);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.1);
}
