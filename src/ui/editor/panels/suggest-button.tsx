import type { ComponentChildren, VNode } from "preact";
import { type DraftTuner, type StartTuning, createUntunedResult } from "../../../editor/draft-tuner.ts";
import type { EditorSession } from "../../../editor/editor-session.ts";
import type { StartSuggesting, WaveSuggester } from "../../../editor/wave-suggester.ts";
import { isSandbox } from "../../../sim/world/level.ts";
import { runInWorker } from "../../workers.ts";
import { TuningStatus, TuningVerdict } from "./tuning-status.tsx";

export const suggestInWorker: StartSuggesting = (level, onResult) =>
  runInWorker(
    "editor",
    async (worker) => onResult(await worker.suggestWaves(level)),
    (error) => onResult({ error }),
  );

export const tuneInWorker: StartTuning = (level, options, onProgress, onEnd) =>
  runInWorker(
    "editor",
    async (worker, proxyCallback) => onEnd(await worker.tuneWaves(level, options, proxyCallback(onProgress))),
    (error) => onEnd(createUntunedResult(error)),
  );

interface SuggestButtonProps {
  session: EditorSession;
  suggester: WaveSuggester;
  onRequest(): void;
}

export function SuggestButton({ session, suggester, onRequest }: SuggestButtonProps): VNode {
  const isWorking = suggester.requestedLevel !== null;
  const handleClick = (): void => {
    suggester.requestWaves();
    onRequest();
  };
  return (
    <button
      title="Waves and gold to suit this ground, which bots then play and tune"
      aria-busy={isWorking}
      onClick={handleClick}
    >
      {isWorking ? "Working…" : isSandbox(session.level) ? "Suggest waves" : "Replace with suggested waves"}
    </button>
  );
}

/** Shows the tuning progress while `tuner.isRunning`, and then `tuner.verdict`. */
export function DraftTuning({ session, tuner }: { session: EditorSession; tuner: DraftTuner }): VNode | null {
  const { isRunning, progress, verdict } = tuner;
  if (isRunning)
    return (
      <TuningStatus progress={progress} waveCount={session.level.waves.length} onStop={() => tuner.stop()} />
    );
  return verdict && <TuningVerdict verdict={verdict} />;
}

interface PendingWavesProps {
  session: EditorSession;
  suggester: WaveSuggester;
  /** A sentence that names what is waiting. */
  children: ComponentChildren;
}

/** The body of a dialog that waits while `suggester.isBusy`. */
export function PendingWaves({ session, suggester, children }: PendingWavesProps): VNode {
  const { progress } = suggester.tuner;
  return (
    <>
      <p>{children}</p>
      <TuningStatus
        progress={progress}
        waveCount={session.level.waves.length || 1}
        onStop={() => suggester.stop()}
      />
      <p class="quiet">
        Stop tuning to go on now, with{" "}
        {progress?.best
          ? "the best waves that the bots have confirmed"
          : "the draft's present, untested waves"}
        .
      </p>
    </>
  );
}
