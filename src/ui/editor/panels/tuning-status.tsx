import type { VNode } from "preact";
import type { TuningProgress } from "../../../levels/tuning/tune-waves.ts";
import type { Verdict } from "../../../levels/tuning/verdict.ts";

/** The importer's messages begin in lower case, to follow a file's name on the command line. */
export const capitaliseMessage = (message: string): string =>
  message.charAt(0).toUpperCase() + message.slice(1);

interface TuningStatusProps {
  /** Null until the first progress report. */
  progress: TuningProgress | null;
  waveCount: number;
  onStop(): void;
}

/** Tuning progress. The bar covers one game, because the number of games is not known in advance. */
export function TuningStatus({ progress, waveCount, onStop }: TuningStatusProps): VNode {
  return (
    <div class="tuning">
      <label>
        <b>Bots are tuning the waves</b>
        <progress value={progress?.wavesDone ?? 0} max={waveCount} />
        <small>{progress ? `Game ${progress.game}: ${progress.activity}` : "Starting…"}</small>
      </label>
      <button onClick={onStop}>Stop tuning</button>
    </div>
  );
}

export function TuningVerdict({ verdict: { isTuned, message } }: { verdict: Verdict }): VNode {
  return (
    <p class={isTuned ? "warning verdict tuned" : "warning verdict"} role="status">
      {capitaliseMessage(message)}.
    </p>
  );
}
