import { effect, untracked } from "@preact/signals-core";
import { removeTuning } from "../levels/tuning/suggested-waves.ts";
import { backWithSignals } from "../match/loop/signal-fields.ts";
import type { Level } from "../sim/world/level.ts";
import { DraftTuner, type StartTuning } from "./draft-tuner.ts";
import { type EditorSession, isSameLevel } from "./editor-session.ts";
import type { suggestWaves } from "./suggested-waves.ts";

type SuggestionResult = ReturnType<typeof suggestWaves> | { readonly error: string };

/** Computes suggested waves in the background, and returns a function that aborts the computation. */
export type StartSuggesting = (level: Level, onResult: (result: SuggestionResult) => void) => () => void;

/**
 * Runs at most one wave suggestion at a time. A request ends by editing the waves or showing a notice, regardless of
 * the current screen.
 */
export class WaveSuggester {
  /** The level of the pending request, or null if there is none. */
  requestedLevel: Level | null = null;
  result: SuggestionResult | null = null;
  /** Started after the suggested waves have been applied to the draft. */
  readonly tuner: DraftTuner;
  private readonly session: EditorSession;
  private readonly startSuggesting: StartSuggesting;
  private abortSuggestion = (): void => {};

  constructor(session: EditorSession, startSuggesting: StartSuggesting, startTuning: StartTuning) {
    this.tuner = new DraftTuner(session, startTuning);
    [this.session, this.startSuggesting] = [session, startSuggesting];
    backWithSignals<WaveSuggester>(this, "requestedLevel", "result");
  }

  /** Whether the draft's waves are about to be replaced, so that it must not yet be shared or play-tested. */
  get isBusy(): boolean {
    return this.session.waveTask !== undefined;
  }

  /** Restarts `session.waveTask` if it is not running. Both tasks are deterministic, so the result is the same. */
  resume(): void {
    if (this.session.waveTask === "suggest") this.requestWaves();
    else if (this.session.waveTask === "tune" && !this.tuner.isRunning) this.tuner.start();
  }

  requestWaves(): void {
    if (this.requestedLevel) return;
    this.tuner.cancel();
    const level = this.session.history.present.level;
    const abortSuggestion = this.startSuggesting(level, (result) => (this.result = result));
    this.requestedLevel = level;
    this.session.waveTask = "suggest";
    const disposeEffect = effect(() => {
      const { result, session } = this;
      const isOutdated = !hasSameSuggestionInputs(level, session.history.present.level);
      // `session.edit` would discard an unfinished stroke.
      if (!session.isStroking && (isOutdated || result))
        untracked(() => this.finish(isOutdated ? { error: "the level changed meanwhile" } : result!));
    });
    this.abortSuggestion = () => {
      disposeEffect();
      abortSuggestion();
    };
  }

  /** Ends the task at the designer's request. See `DraftTuner.stop` for the waves that remain. */
  stop(): void {
    if (this.requestedLevel) this.finish({ error: "the request was stopped" });
    else this.tuner.stop();
  }

  /** Terminates the workers, and leaves `session.waveTask` set for `resume`. */
  suspend(): void {
    this.abortSuggestion();
    this.tuner.cancel();
    this.requestedLevel = this.result = null;
  }

  private finish(result: SuggestionResult): void {
    this.suspend();
    if ("error" in result) {
      this.session.waveTask = undefined;
      return this.session.showNotice(`No waves were suggested: ${result.error}.`);
    }
    this.session.edit("suggest waves", (level) => ({ ...removeTuning(level), ...result }));
    this.tuner.start();
  }
}

/** Ignores the fields that a suggestion neither reads nor replaces, so that they can be edited during a request. */
function hasSameSuggestionInputs(requestedLevel: Level, currentLevel: Level): boolean {
  const { name, description, lives, land, traitPurse, searchEffort, rushMarkup } = currentLevel;
  return isSameLevel(
    { ...requestedLevel, name, description, lives, land, traitPurse, searchEffort, rushMarkup },
    currentLevel,
  );
}
