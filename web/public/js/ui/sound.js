import { prefs } from "../prefs.js";

/** Each sound's notes in hertz, how long one rings, and how loud it starts. */
const SOUNDS = {
  move: { notes: [310], seconds: 0.04, volume: 0.05 },
  count: { notes: [440], seconds: 0.16, volume: 0.1 },
  go: { notes: [880], seconds: 0.4, volume: 0.1 },
  solve: { notes: [523, 659, 784, 1047], seconds: 0.35, volume: 0.08 },
  best: { notes: [523, 659, 784, 1047, 784, 1047, 1319, 1568], seconds: 0.4, volume: 0.08 },
  lose: { notes: [392, 311], seconds: 0.35, volume: 0.07 },
};
const NOTE_SPACING_S = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/**
 * Browsers let audio start only in a gesture. Opening it is slow, so it is done as a key or a
 * pointer comes up, where no move waits for it.
 */
export function enableSound() {
  function open() {
    if (prefs.get("muted") || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  }
  for (const type of ["click", "pointerup", "keyup"]) window.addEventListener(type, open);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // Notes given to a suspended context would all sound together when it resumes.
  if (prefs.get("muted") || audio?.state !== "running") return;
  const { notes, seconds, volume } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SPACING_S;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
