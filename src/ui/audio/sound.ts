import type { PlayerSession, SessionEvent } from "../../match/session/player-session.ts";
import { CREEP_ART } from "../../render/art/creep-art.ts";
import { type SoundName, SOUNDS } from "../../render/art/sounds.ts";
import { TOWER_ART } from "../../render/art/tower-art.ts";
import { getRunningAudio, startAudioOnGesture } from "./audio.ts";

/** The maximum random change of playback rate, so that repeated sounds differ in pitch. */
const DETUNE = 0.04;
/** zzfx plays softly. This lifts the effects over the music. */
const MIX_GAIN = 2;

const samples = new Map<SoundName, number[]>();

/** Plays the sounds of a session's events at a volume from 0 to 1, until the returned function is called. */
export function playSounds(session: PlayerSession, volume: number): () => void {
  if (volume === 0) return () => {};
  const abortController = new AbortController();
  startAudioOnGesture(abortController.signal);
  const playedAtMs = new Map<SoundName, number>();
  const unsubscribe = session.onEvent((event) => {
    const sound = getEventSound(event);
    const synth = getRunningAudio();
    if (!sound || !synth) return;
    const nowMs = performance.now();
    if (nowMs - (playedAtMs.get(sound) ?? -Infinity) < SOUNDS[sound].gapMs) return;
    playedAtMs.set(sound, nowMs);
    const waveform = samples.getOrInsertComputed(sound, () => synth.buildSamples(...SOUNDS[sound].zzfx));
    synth.playSamples([waveform], MIX_GAIN * volume, 1 + DETUNE * (2 * Math.random() - 1));
  });
  return () => {
    abortController.abort();
    unsubscribe();
  };
}

function getEventSound(event: SessionEvent): SoundName | undefined {
  switch (event.type) {
    case "fired":
      return TOWER_ART[event.tower.type].fireSound;
    case "landed":
      return TOWER_ART[event.shot.type].impactSound;
    case "died":
      return CREEP_ART[event.creep.type].deathSound;
    case "leaked":
      return "leak";
    case "infected":
      return "infect";
    case "ordersGiven":
      return event.isOpening ? undefined : "infect";
    case "towerChanged":
      return event.tower.isKnown === undefined ? "build" : undefined;
    case "refused":
      return "refuse";
    case "waveStarted":
      return "horn";
    case "waveEnded":
      return "held";
    case "cured":
      return "cured";
    case "strainDied":
      // Only a strain that the player has killed gets a flourish.
      return ["cured", "queen"].includes(event.death.cause) ? "strainDeath" : "strainFades";
    case "rerouted":
      return undefined;
  }
}
