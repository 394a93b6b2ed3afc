import { useLayoutEffect, useRef } from "preact/hooks";
import type { PlayerSession } from "../../match/session/player-session.ts";
import { type Mood, computeMood } from "../../render/music/mood.ts";
import { Sequencer } from "../../render/music/sequencer.ts";
import { Synth } from "../../render/music/synth.ts";
import { type Theme, THEMES } from "../../render/music/themes.ts";
import { getRunningAudio, startAudioOnGesture } from "./audio.ts";

/** Notes are scheduled this far ahead on the audio clock, so that a slow frame cannot delay one. */
const LOOKAHEAD_SECONDS = 0.3;
const TIMER_MS = 100;
const FADE_SECONDS = 0.03;
/** The music's gain at full volume. It leaves the sound effects on top. */
const MIX_GAIN = 0.3;

/** Plays the theme of a session's land, at a volume from 0 to 1. A seek in a replay does not restart it. */
export function useMusic(session: PlayerSession, volume: number): void {
  const getCueRef = useRef<() => Cue>(null!);
  const { level, world } = session.match.sim;
  getCueRef.current = () => ({ mood: computeMood(level, world, session.loop.paused), volume });
  const theme = THEMES[level.land ?? "meadow"];
  const isOn = volume > 0;
  useLayoutEffect(() => (isOn ? playMusic(theme, () => getCueRef.current()) : undefined), [theme, isOn]);
}

interface Cue {
  readonly mood: Mood;
  readonly volume: number;
}

/** Plays from the first gesture, while the page is visible, until the returned function is called. */
function playMusic(theme: Theme, getCue: () => Cue): () => void {
  const sequencer = new Sequencer(theme);
  let playback: { output: GainNode; synth: Synth; nextStepSeconds: number } | null = null;

  /** Scheduled notes cannot be cancelled, so `output` is faded out and disconnected. */
  const stopPlayback = (): void => {
    if (!playback) return;
    const { output } = playback;
    output.gain.setTargetAtTime(0, output.context.currentTime, FADE_SECONDS);
    setTimeout(() => output.disconnect(), 10_000 * FADE_SECONDS);
    playback = null;
  };
  const scheduleNotes = (): void => {
    const context = getRunningAudio()?.audioContext;
    if (!context || document.hidden) return stopPlayback();
    if (!playback) {
      const output = new GainNode(context, { gain: 0 });
      output.connect(context.destination);
      playback = { output, synth: new Synth(output), nextStepSeconds: 0 };
    }
    const { currentTime } = context;
    if (playback.nextStepSeconds > currentTime + LOOKAHEAD_SECONDS) return;
    const { mood, volume } = getCue();
    playback.output.gain.setTargetAtTime(MIX_GAIN * volume, currentTime, FADE_SECONDS);
    // After a stall, playback resumes at the next step and does not catch up.
    const atSeconds = Math.max(playback.nextStepSeconds, currentTime + FADE_SECONDS);
    const { notes, seconds } = sequencer.generateStep(mood);
    for (const note of notes) playback.synth.playNote(note, atSeconds);
    playback.nextStepSeconds = atSeconds + seconds;
  };

  const abortController = new AbortController();
  startAudioOnGesture(abortController.signal);
  document.addEventListener("visibilitychange", scheduleNotes, { signal: abortController.signal });
  const timer = setInterval(scheduleNotes, TIMER_MS);
  return () => {
    clearInterval(timer);
    abortController.abort();
    stopPlayback();
  };
}
