import { useEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../../editor/diagnostics.ts";
import type { Level } from "../../sim/world/level.ts";
import { type RemoteWorker, runInWorker } from "../workers.ts";
import type { AnalysisResult } from "./worker.ts";

/** Finding warnings is slow, so it starts only when the draft has not changed for this long. */
const WARNINGS_DELAY_MS = 700;

interface AnalysisRequest {
  readonly level: Level;
  readonly wave: number | null;
}

export interface LiveAnalysis extends AnalysisResult {
  /** False while the result still describes an earlier version of the draft. */
  readonly isCurrent: boolean;
}

const createFailureDiagnostic = (cause: string): Diagnostic => ({
  isError: false,
  message: `The level could not be checked: ${cause}`,
});

/** A draft's diagnostics and routes, computed by a worker that always switches to the latest request. */
export function useDraftAnalysis(level: Level, wave: number | null): LiveAnalysis {
  const [lastResult, setLastResult] = useState<AnalysisResult & { level: Level | null }>({
    level: null,
    diagnostics: [],
    routes: [],
    isSettled: false,
  });
  const latestRequest = useRef<AnalysisRequest>({ level, wave });
  /** Resumes `runAnalysisLoop`, which waits while its result is settled. */
  const resumeLoop = useRef(() => {});
  /** Null while no worker is running. After a failure, the next change to the draft starts a new one. */
  const stopWorker = useRef<(() => void) | null>(null);

  const runAnalysisLoop = async (worker: RemoteWorker<"editor">): Promise<void> => {
    for (let startedRequest: AnalysisRequest | null = null; ;) {
      const isNew = startedRequest !== latestRequest.current;
      const request: AnalysisRequest = (startedRequest = latestRequest.current);
      const result = await (isNew
        ? worker.beginAnalysis(request.level, request.wave)
        : worker.continueAnalysis());
      setLastResult({ ...result, level: request.level });
      if (result.isSettled && request === latestRequest.current)
        await new Promise<void>((resolve) => (resumeLoop.current = resolve));
    }
  };
  const onFailure = (cause: string): void => {
    stopWorker.current = null;
    setLastResult({
      level: latestRequest.current.level,
      diagnostics: [createFailureDiagnostic(cause)],
      routes: [],
      isSettled: true,
    });
  };
  useEffect(() => {
    latestRequest.current = { level, wave };
    if (stopWorker.current) resumeLoop.current();
    else stopWorker.current = runInWorker("editor", runAnalysisLoop, onFailure);
  }, [level, wave]);
  useEffect(() => () => stopWorker.current?.(), []);

  const isCurrent = lastResult.level === level;
  const warnings = useWarnings(
    isCurrent && !lastResult.diagnostics.some(({ isError }) => isError) ? level : null,
  );
  // Otherwise the stale error "There is no lane yet" would appear briefly after the first lane is drawn.
  const predatesFirstLane = lastResult.level?.lanes.length === 0 && level.lanes.length > 0;
  return {
    ...lastResult,
    diagnostics: predatesFirstLane ? [] : [...lastResult.diagnostics, ...warnings],
    isCurrent,
  };
}

/** @param level Null while the draft has an error, or its analysis is out of date. */
function useWarnings(level: Level | null): readonly Diagnostic[] {
  const [result, setResult] = useState<{ level: Level; warnings: Diagnostic[] } | null>(null);
  useEffect(() => {
    if (!level) return;
    let cancelSearch = (): void => clearTimeout(timer);
    const timer = setTimeout(() => {
      cancelSearch = runInWorker(
        "editor",
        async (worker) => setResult({ level, warnings: await worker.findWarnings(level) }),
        (cause) => setResult({ level, warnings: [createFailureDiagnostic(cause)] }),
      );
    }, WARNINGS_DELAY_MS);
    return () => cancelSearch();
  }, [level]);
  return result?.level === level ? result.warnings : [];
}
