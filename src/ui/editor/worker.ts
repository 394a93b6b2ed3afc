// The editor's web worker. It runs every job that could take longer than a frame.
import { expose } from "comlink";
import { DraftAnalysis, findWarnings, type DraftRoute } from "../../editor/draft-analysis.ts";
import type { Diagnostic } from "../../editor/diagnostics.ts";
import { readMap } from "../../editor/read-map.ts";
import { suggestWaves } from "../../editor/suggested-waves.ts";
import { FormatError } from "../../formats/reading.ts";
import { tuneWaves, type TuningOptions } from "../../levels/tuning/tune-waves.ts";
import { TURN_WORK } from "../../ai/agents/planning.ts";
import type { Level } from "../../sim/world/level.ts";
import { catchFormatError } from "./playable.ts";

/** The time slice of `continueAnalysis`, which limits how long a newer draft waits for the worker. */
const SLICE_MS = 40;

export interface AnalysisResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly routes: readonly DraftRoute[];
  readonly isSettled: boolean;
}

let analysis: DraftAnalysis;

const jobs = {
  beginAnalysis(level: Level, wave: number | null): AnalysisResult {
    analysis = new DraftAnalysis(level, wave);
    return jobs.continueAnalysis();
  },

  continueAnalysis(): AnalysisResult {
    const deadline = performance.now() + SLICE_MS;
    while (!analysis.isSettled && performance.now() < deadline) analysis.advance(TURN_WORK);
    const { diagnostics, routes, isSettled } = analysis;
    return { diagnostics, routes, isSettled };
  },

  findWarnings,
  suggestWaves: withErrorAsValue(suggestWaves),
  readMap,
  tuneWaves: (level: Level, options: TuningOptions, onProgress: TuningOptions["onProgress"]) =>
    tuneWaves(level, { ...options, onProgress }),
};

/** An error loses its class when it is posted to the page, so a `FormatError` is returned as a value. */
function withErrorAsValue<Args extends unknown[], Result>(
  job: (...args: Args) => Result,
): (...args: Args) => Result | { readonly error: string } {
  return (...args) => {
    const result = catchFormatError(() => job(...args));
    return result instanceof FormatError ? { error: result.message } : result;
  };
}

export type Jobs = typeof jobs;

expose(jobs);
