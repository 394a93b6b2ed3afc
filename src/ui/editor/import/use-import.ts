import { useEffect, useRef, useState } from "preact/hooks";
import { createUntunedResult } from "../../../editor/draft-tuner.ts";
import type { MapOptions, MapReadResult } from "../../../editor/read-map.ts";
import type { AnswersFile } from "../../../formats/saves/answers-file.ts";
import type { Imported } from "../../../import/import-file.ts";
import type { TuningResult, TuningProgress } from "../../../levels/tuning/tune-waves.ts";
import type { MapFiles } from "../../storage/map-files.ts";
import { runInWorker } from "../../workers.ts";
import { tuneInWorker } from "../panels/suggest-button.tsx";

/** Reads a file in a worker, and again whenever `files` or `options` is a new object. Meanwhile the last reading stays. */
export function useImport(
  path: string,
  files: MapFiles["files"],
  options: MapOptions,
  storedAnswers: AnswersFile | undefined,
): { reading: MapReadResult | null; isReading: boolean } {
  const [last, setLast] = useState<{ options: MapOptions; files: object; reading: MapReadResult } | null>(
    null,
  );
  useEffect(() => {
    const finish = (reading: MapReadResult): void => setLast({ options, files, reading });
    return runInWorker(
      "editor",
      async (worker) => finish(await worker.readMap(path, files, options, storedAnswers)),
      (error) => finish({ error, answers: options.answers ?? {}, referencedPaths: [], missingPaths: [] }),
    );
  }, [options, files]);
  return { reading: last?.reading ?? null, isReading: last?.options !== options || last.files !== files };
}

export interface ImportTuning {
  readonly isRunning: boolean;
  readonly progress: TuningProgress | null;
  /** The result or, while the bots play, the best that they have confirmed. */
  readonly tuned: TuningResult | undefined;
  stop(): void;
}

/** Has the bots tune an import's waves, if they are the importer's own. */
export function useTuning(imported: Imported | null): ImportTuning {
  const [state, setState] = useState<{
    of: Imported;
    progress?: TuningProgress;
    result?: TuningResult;
  } | null>(null);
  const stopWork = useRef(() => {});
  useEffect(() => {
    if (!imported?.tuning) return;
    return (stopWork.current = tuneInWorker(
      imported.level,
      imported.tuning,
      (progress) => setState({ of: imported, progress }),
      (result) => setState({ of: imported, result }),
    ));
  }, [imported]);
  const { progress = null, result } = state?.of === imported ? state : {};
  return {
    isRunning: imported?.tuning !== undefined && !result,
    progress,
    tuned: result ?? progress?.best,
    stop() {
      stopWork.current();
      setState({ of: imported!, result: progress?.best ?? createUntunedResult("the bots were stopped") });
    },
  };
}
