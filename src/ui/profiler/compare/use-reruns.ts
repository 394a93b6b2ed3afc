import stringify from "fast-json-stable-stringify";
import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import type { RerunResult, RerunSettings } from "../../../analysis/compare/rerun.ts";
import { runInWorker } from "../../workers.ts";

const ORIGINAL_KEY = stringify({});

/** One side's result, progress or error. */
export interface RerunState {
  readonly result?: RerunResult;
  /** From 0 to about 1. Absent while the game is queued. */
  readonly progress?: number;
  readonly error?: string;
}

/**
 * Plays the original game, which gives the commands' schedule, and then each side that differs from it. Games run one
 * at a time, each in a new worker, so that they share neither CPU time nor JIT-compiled code.
 */
export function useReruns(
  replay: Replay,
  sides: readonly RerunSettings[],
): { original: RerunState; states: RerunState[] } {
  const [states, setStates] = useState<Readonly<Record<string, RerunState>>>({});
  const keys = [ORIGINAL_KEY, ...sides.map((settings) => stringify(settings))];
  const original = states[ORIGINAL_KEY] ?? {};
  const nextKey = original.error
    ? undefined
    : keys.find((key) => !states[key]?.result && !states[key]?.error);

  useEffect(() => {
    if (nextKey === undefined) return;
    const setState = (state: RerunState): void =>
      setStates((previousStates) => ({ ...previousStates, [nextKey]: state }));
    setState({ progress: 0 });
    const change = original.result && { settings: JSON.parse(nextKey), schedule: original.result.schedule };
    const onTick = (tick: number): void => setState({ progress: tick / (replay.ticks || 1) });
    const stop = runInWorker(
      "compare",
      async (worker, proxyCallback) =>
        setState({ result: await worker.play(replay, change, proxyCallback(onTick)) }),
      (error) => setState({ error }),
    );
    return () => {
      stop();
      setStates((previousStates) =>
        previousStates[nextKey]?.progress === undefined
          ? previousStates
          : { ...previousStates, [nextKey]: {} },
      );
    };
  }, [nextKey]);

  // A `RerunResult` is large, so only those in `keys` are retained.
  useEffect(
    () =>
      setStates((previousStates) =>
        Object.fromEntries(Object.entries(previousStates).filter(([key]) => keys.includes(key))),
      ),
    [keys.join()],
  );

  const getSideState = (key: string, sideIndex: number): RerunState =>
    original.error || (!original.result && sideIndex === 0) ? original : (states[key] ?? {});
  return { original, states: keys.slice(1).map(getSideState) };
}
