import { useEffect } from "preact/hooks";
import { useCues } from "../controller";
import { sound, vibration } from "./preferences";

const CHIME_HERTZ = [784, 1175];
const NOTE_SECONDS = 0.07;
const FADE_SECONDS = 0.35;
const BUZZ_MS = 60;

// Firefox has the function, but it does nothing.
export const canVibrate = "vibrate" in navigator && !navigator.userAgent.includes("Firefox");

let audio: AudioContext | undefined;

/** Sound and vibration, when the presenter calls for attention. */
export function useBell(): void {
  useEffect(() => {
    addEventListener("click", allowSound);
    return () => removeEventListener("click", allowSound);
  }, []);
  useCues((cue) => {
    if (cue.kind !== "ring") return;
    if (sound.value && audio?.state === "running") chime(audio);
    if (vibration.value && canVibrate) navigator.vibrate(BUZZ_MS);
  });
}

/** A browser lets sound start only during a tap. */
function allowSound(): void {
  if (!sound.value || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function chime(context: AudioContext): void {
  CHIME_HERTZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + FADE_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + FADE_SECONDS);
  });
}
