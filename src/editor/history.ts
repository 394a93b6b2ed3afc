import { signal, type Signal } from "@preact/signals-core";

interface Step<State> {
  readonly state: State;
  /** The name of the edit that produced `state`. */
  readonly label: string;
}

/**
 * An undo history, backed by a signal so that readers are notified of changes. Its length is unlimited, because states
 * are immutable and share unchanged data.
 */
export class History<State> {
  private readonly timeline: Signal<{ readonly steps: readonly Step<State>[]; readonly index: number }>;
  /** Whether the next edit may be merged into the last step. */
  private canMerge = false;

  constructor(initialState: State) {
    this.timeline = signal({ steps: [{ state: initialState, label: "" }], index: 0 });
  }

  get present(): State {
    const { steps, index } = this.timeline.value;
    return steps[index].state;
  }

  /** The label of the step that `undo` would revert, or null if there is none. */
  get undoLabel(): string | null {
    const { steps, index } = this.timeline.value;
    return index > 0 ? steps[index].label : null;
  }

  get redoLabel(): string | null {
    const { steps, index } = this.timeline.value;
    return steps[index + 1]?.label ?? null;
  }

  /**
   * @param merges If true, consecutive edits with the same `label`, such as increments of a number field, form one step
   * until `endMerging` is called.
   */
  record(state: State, label: string, merges: boolean = false): void {
    const { steps, index: currentIndex } = this.timeline.value;
    const index = merges && this.canMerge && label === this.undoLabel ? currentIndex : currentIndex + 1;
    this.canMerge = merges;
    this.timeline.value = { steps: [...steps.slice(0, index), { state, label }], index };
  }

  /** Makes the next edit start a new step. */
  endMerging(): void {
    this.canMerge = false;
  }

  undo(): void {
    this.moveBy(-1);
  }

  redo(): void {
    this.moveBy(1);
  }

  private moveBy(offset: number): void {
    const { steps, index } = this.timeline.value;
    this.endMerging();
    if (steps[index + offset]) this.timeline.value = { steps, index: index + offset };
  }
}
