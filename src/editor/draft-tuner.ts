import { batch, effect, untracked } from "@preact/signals-core";
import { LIVES } from "../levels/tuning/suggested-waves.ts";
import type { TuningResult, TuningProgress } from "../levels/tuning/tune-waves.ts";
import { backWithSignals } from "../match/loop/signal-fields.ts";
import type { Level } from "../sim/world/level.ts";
import { type EditorSession, isSameLevel } from "./editor-session.ts";

/** Tunes waves in the background, and returns a function that stops the work. */
export type StartTuning = (
  level: Level,
  options: { readonly keepsLives: boolean },
  onProgress: (progress: TuningProgress) => void,
  onEnd: (result: TuningResult) => void,
) => () => void;

/** Runs the bots that tune a draft's suggested waves. An edit that affects gameplay aborts the tuning, and is kept. */
export class DraftTuner {
  isRunning = false;
  progress: TuningProgress | null = null;
  /** The tuning result, held until `session.isStroking` is false. */
  result: TuningResult | null = null;
  /** The outcome of the last tuning, and the resulting level. */
  outcome: { readonly message: string; readonly isTuned: boolean; readonly level: Level } | null = null;
  private readonly session: EditorSession;
  private readonly startTuning: StartTuning;
  private abortTuning = (): void => {};

  constructor(session: EditorSession, startTuning: StartTuning) {
    [this.session, this.startTuning] = [session, startTuning];
    backWithSignals<DraftTuner>(this, "isRunning", "progress", "result", "outcome");
  }

  /** Equals `outcome` while the draft has the same gameplay as `outcome.level`, and null otherwise. */
  get verdict(): DraftTuner["outcome"] {
    return this.outcome && hasSameGameplay(this.outcome.level, this.session.history.present.level)
      ? this.outcome
      : null;
  }

  start(): void {
    this.cancel();
    const { session } = this;
    const { level } = session.history.present;
    const abortTuning = this.startTuning(
      level,
      { keepsLives: level.lives !== LIVES },
      (progress) => (this.progress = progress),
      (result) => (this.result = result),
    );
    this.isRunning = true;
    session.waveTask = "tune";
    const disposeEffect = effect(() => {
      const { result } = this;
      const isOutdated = !hasSameGameplay(level, session.history.present.level);
      // `session.edit` would discard an unfinished stroke.
      if (session.isStroking || !(isOutdated || result)) return;
      untracked(() => this.finish(isOutdated ? createUntunedResult("the level changed meanwhile") : result!));
    });
    this.abortTuning = () => {
      disposeEffect();
      abortTuning();
    };
  }

  /** Finishes immediately, with the best waves that the bots have confirmed, if any. */
  stop(): void {
    if (this.isRunning)
      this.finish(this.result ?? this.progress?.best ?? createUntunedResult("the bots were stopped"));
  }

  cancel(): void {
    this.abortTuning();
    this.isRunning = false;
    this.progress = this.result = this.outcome = null;
  }

  private finish({ changes, message, isTuned }: TuningResult): void {
    const { session } = this;
    // One batch, so that the draft is never saved with tuned waves and a pending `waveTask`.
    batch(() => {
      this.cancel();
      session.waveTask = undefined;
      if (changes.waves) session.edit("tune the waves", (level) => ({ ...level, ...changes }));
      this.outcome = { message, isTuned, level: session.history.present.level };
    });
  }
}

export function createUntunedResult(cause: string): TuningResult {
  return { isTuned: false, changes: {}, message: `the waves are not tuned: ${cause}` };
}

function hasSameGameplay(a: Level, b: Level): boolean {
  const { name, description, land, backdrop } = b;
  return isSameLevel({ ...a, name, description, land, backdrop }, b);
}
