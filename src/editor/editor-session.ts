import { batch, signal } from "@preact/signals-core";
import stringify from "fast-json-stable-stringify";
import type { SavedDraft, WaveTask } from "../formats/saves/draft-file.ts";
import { backWithSignals } from "../match/loop/signal-fields.ts";
import type { TowerForm } from "../sim/content/towers.ts";
import type { Level, Point } from "../sim/world/level.ts";
import { beginGesture, type Gesture } from "./gestures.ts";
import { History } from "./history.ts";
import { movePart, type Part, placeTower, removePart } from "./parts.ts";
import { RejectedEditError } from "./rejected-edit.ts";
import { DEFAULT_TOOL_SETTINGS, type ToolSettings } from "./tool-settings.ts";

/** A level being edited, which may be invalid, and the name of the file that it was imported from. */
export type Draft = Pick<SavedDraft, "level" | "source" | "id" | "digests">;

/** One use of a tool, from press to release. */
interface Stroke {
  readonly gesture: Gesture;
  /** The level with the stroke applied up to `lastPoint`. It is added to `history` only by `endStroke`. */
  readonly level: Level;
  readonly lastPoint: Point;
}

/**
 * The editing state of one draft: its undo history, the selected tool and the selected part. The state is backed by
 * signals, so a component that reads it re-renders when it changes.
 */
export class EditorSession {
  readonly history: History<Draft>;
  settings: ToolSettings;
  /** The index of the last edited lane, which is preferred where lanes overlap. */
  lane: number | null = null;
  part: Part | null = null;
  /** A message that tells the designer why the last action had no effect. */
  notice: string | null = null;
  /** The unfinished task of the `WaveSuggester`. It is saved with the draft, but is not in `history`. */
  waveTask: WaveTask | undefined = undefined;
  private readonly stroke = signal<Stroke | null>(null);

  constructor(draft: Draft) {
    this.history = new History(draft);
    this.settings = { ...DEFAULT_TOOL_SETTINGS, tool: draft.level.lanes.length === 0 ? "land" : "move" };
    backWithSignals<EditorSession>(this, "settings", "lane", "part", "notice", "waveTask");
  }

  /** The level to show, which includes any unfinished stroke. */
  get level(): Level {
    return this.stroke.value?.level ?? this.history.present.level;
  }

  get isStroking(): boolean {
    return this.stroke.value !== null;
  }

  changeSettings(changes: Partial<ToolSettings>): void {
    this.runAction(() => {
      this.settings = { ...this.settings, ...changes };
      if (this.settings.tool !== "move") this.part = null;
    });
  }

  select(lane: number | null, part: Part | null = null): void {
    this.runAction(() => ([this.lane, this.part] = [lane, part]));
  }

  showNotice(notice: string): void {
    this.notice = notice;
  }

  /** Changes the level, as one undo step. See `History.record` for `merges`. */
  edit(label: string, transform: (level: Level) => Level, merges: boolean = false): void {
    this.runAction(() => {
      this.stroke.value = this.part = null;
      this.recordEdit(label, { level: transform(this.level) }, merges);
    });
  }

  /** Replaces the draft with an imported one, as one undo step. */
  replaceDraft(draft: Draft): void {
    this.runAction(() => {
      this.stroke.value = this.part = this.lane = null;
      this.recordEdit(`import ${draft.source}`, draft);
    });
  }

  /** Moves the selected part by `offset`, in cells. */
  nudgeSelected(offset: Point): void {
    const { part } = this;
    if (part && !this.isStroking)
      this.runAction(() =>
        this.recordEdit(`move a ${part.kind}`, { level: movePart(this.level, part, offset) }),
      );
  }

  /** Changes the selected tower's level or top form, and keeps it selected. */
  changeSelectedTower(form: TowerForm): void {
    const { part, level } = this;
    if (part?.kind !== "tower" || this.isStroking) return;
    const tower = { ...form, cell: level.towers[part.index].cell };
    this.runAction(() => this.recordEdit("change a tower", { level: placeTower(level, tower) }));
  }

  removeSelected(): void {
    const { part } = this;
    if (part) this.edit(`remove a ${part.kind}`, (level) => removePart(level, part));
  }

  /** Begins a stroke with the selected tool. */
  beginStroke(position: Point, hitRadiusCells: number): void {
    this.endStroke();
    this.runAction(() => {
      const { level, settings, lane } = this;
      const gesture = beginGesture({ level, settings, position, hitRadiusCells, lane });
      const { part = null } = gesture;
      this.stroke.value = {
        gesture,
        lastPoint: position,
        level: gesture.applyMove(level, position, position),
      };
      this.part = part;
      if (part && "lane" in part) this.lane = part.lane;
    });
  }

  extendStroke(to: Point): void {
    if (!this.stroke.value) return;
    const { gesture, level, lastPoint } = this.stroke.value;
    this.runAction(() => {
      this.stroke.value = { gesture, lastPoint: to, level: gesture.applyMove(level, lastPoint, to) };
    });
  }

  /** Ends the stroke, and records it as one undo step. */
  endStroke(): void {
    if (!this.stroke.value) return;
    const { gesture, level } = this.stroke.value;
    // A `notice` from a rejected `extendStroke` is more specific than `gesture.noChangeNotice`.
    const notice = this.notice;
    this.runAction(() => {
      this.stroke.value = null;
      const isChanged = this.recordEdit(gesture.label, { level });
      if (isChanged) this.lane = gesture.lane ?? this.lane;
      this.notice = notice ?? (isChanged ? null : (gesture.noChangeNotice ?? null));
    });
  }

  /** Discards the unfinished stroke, or else clears the selection. */
  cancel(): void {
    this.runAction(() => (this.isStroking ? (this.stroke.value = null) : (this.part = null)));
  }

  /** Undoes or redoes one step. During a stroke, it only discards that stroke. */
  stepHistory(direction: "undo" | "redo"): void {
    this.runAction(() => {
      if (!this.isStroking) this.history[direction]();
      this.stroke.value = this.part = null;
    });
  }

  /** Adds an undo step unless `changes` leaves the draft unchanged. Returns whether a step was added. */
  private recordEdit(label: string, changes: Partial<Draft>, merges: boolean = false): boolean {
    const { present } = this.history;
    const nextDraft = { ...present, ...changes };
    const isChanged = nextDraft.source !== present.source || !isSameLevel(nextDraft.level, present.level);
    if (isChanged) this.history.record(nextDraft, label, merges);
    return isChanged;
  }

  /** Runs `action` in one signal batch. If it throws a `RejectedEditError`, the message becomes `notice`. */
  private runAction(action: () => void): void {
    batch(() => {
      this.notice = null;
      try {
        action();
      } catch (error) {
        if (!(error instanceof RejectedEditError)) throw error;
        this.notice = error.message;
      }
      if (this.lane !== null && this.lane >= this.level.lanes.length) this.lane = null;
    });
  }
}

/** Compares fields by identity first. This is fast, because an edited level shares most fields with its original. */
export function isSameLevel(a: Level, b: Level): boolean {
  const fields = Object.keys({ ...a, ...b }) as (keyof Level)[];
  return fields.every((field) => a[field] === b[field] || stringify(a[field]) === stringify(b[field]));
}
