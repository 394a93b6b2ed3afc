import { useLayoutEffect, useState } from "preact/hooks";
import type { SharedTime } from "../../../analysis/compare/shared-time.ts";
import type { WaveTime } from "../../../analysis/compare/wave-clock.ts";
import { clamp } from "../../../planners/core/clamp.ts";
import { TICKS_PER_SECOND } from "../../../sim/world/time.ts";

const MAX_FRAME_MS = 100;

export interface Playhead {
  /** In shared time. */
  readonly time: number;
  /** A multiple of the game's speed. 0 is paused. */
  readonly speed: number;
  seek(time: number): void;
  /** Restarts from 0 if `time` is at the end. */
  play(speed: number): void;
}

/**
 * The playback position. It is stored as a `WaveTime`, so it is preserved when a side is rerun and the timeline
 * changes.
 * @param initialTime The position until the player moves it.
 */
export function usePlayhead(sharedTime: SharedTime, initialTime: number): Playhead {
  const [waveTime, setWaveTime] = useState<WaveTime | null>(null);
  const [speed, setSpeed] = useState(0);
  const time = waveTime ? sharedTime.toSharedTime(waveTime) : initialTime;
  const moveTo = (targetTime: number): void =>
    setWaveTime(sharedTime.toWaveTime(clamp(targetTime, 0, sharedTime.length)));

  useLayoutEffect(() => {
    if (speed === 0) return;
    let [currentTime, lastMs] = [time, performance.now()];
    let requestId = requestAnimationFrame(function advance() {
      const elapsedMs = performance.now() - lastMs;
      lastMs += elapsedMs;
      moveTo((currentTime += (Math.min(elapsedMs, MAX_FRAME_MS) * speed * TICKS_PER_SECOND) / 1000));
      if (currentTime >= sharedTime.length) setSpeed(0);
      else requestId = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(requestId);
  }, [speed, sharedTime]);

  return {
    time,
    speed,
    seek(targetTime) {
      setSpeed(0);
      moveTo(targetTime);
    },
    play(newSpeed) {
      if (newSpeed > 0 && time >= sharedTime.length) moveTo(0);
      setSpeed(newSpeed);
    },
  };
}
