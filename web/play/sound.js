// The beep at the end of coverage.

import { find } from "../lib/dom.js";
import { rememberField } from "../lib/storage.js";

const SECONDS = 0.4;

const mute = find("mute", HTMLInputElement);
rememberField(mute);

/** @returns {void} */
export function beep() {
  if (mute.checked) return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, SECONDS);
  tone.connect(volume).connect(audio.destination);
  tone.addEventListener("ended", () => audio.close());
  tone.start();
  tone.stop(SECONDS);
}
