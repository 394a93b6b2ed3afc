// The page's one audio context, which sound effects and music share.
import type { ZZFX } from "zzfx";

let zzfx: typeof ZZFX | undefined;

/** zzfx opens an audio context as it loads, which a browser allows only after a gesture. */
async function startAudio(): Promise<void> {
  try {
    zzfx ??= (await import("zzfx")).ZZFX;
    await zzfx.audioContext.resume();
  } catch {
    // The game plays on in silence where there is no audio.
  }
}

/** Starts the audio at the player's next gesture, or now if they have made one on this page. */
export function startAudioOnGesture(signal: AbortSignal): void {
  for (const gesture of ["click", "keydown", "touchend"])
    document.addEventListener(gesture, startAudio, { signal, capture: true });
  if (navigator.userActivation.hasBeenActive) void startAudio();
}

export function getRunningAudio(): typeof ZZFX | undefined {
  return zzfx?.audioContext.state === "running" ? zzfx : undefined;
}
