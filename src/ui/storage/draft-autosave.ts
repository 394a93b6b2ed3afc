import { effect, untracked } from "@preact/signals-core";
import { BLANK_LEVEL } from "../../editor/blank.ts";
import { type Draft, EditorSession, isSameLevel } from "../../editor/editor-session.ts";
import { DRAFT_FORMAT, type SavedDraft, type WaveTask } from "../../formats/saves/draft-file.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";
import { createUniqueKey } from "./safe-storage.ts";
import type { Claim, SaveStore } from "./save-store.ts";

export function toSavedDraft({ level, source, id, digests }: Draft): SavedDraft {
  return { format: DRAFT_FORMAT, version: 1, savedAtMs: Date.now(), source, id, digests, level };
}

type DraftWithTask = Draft & Pick<SavedDraft, "waveTask">;

export function createDraftId(): string {
  return createUniqueKey("draft");
}

/** Keeps the open draft saved. It outlives the editor's screen, so the undo history does too. */
export class DraftAutosave {
  claim: Claim | null = null;
  private readonly store: SaveStore;
  private editor: EditorSession | null = null;
  private savedDraft: Draft | null = null;
  private savedWaveTask: WaveTask | undefined;
  private lastImported: Draft | null = null;
  private hasWritten = false;

  constructor(store: SaveStore) {
    this.store = store;
    backWithSignals<DraftAutosave>(this, "claim");
  }

  /** The draft saved under `key`. Failing that: the open one, the one saved last, or a blank one. */
  resume(key: string | null): EditorSession {
    if (this.editor && (key === null || key === this.claim?.key)) return this.editor;
    const drafts = this.store.listDrafts();
    const stored =
      drafts.find((storedDraft) => storedDraft.key === key) ?? (this.editor ? undefined : drafts[0]);
    if (stored) return this.startEditing(stored.draft, stored);
    return this.editor ?? this.startEditing({ level: BLANK_LEVEL, source: null }, null);
  }

  /** Begins a new draft beside the others, unless one of them already holds that very level. */
  open(draft: DraftWithTask): void {
    const duplicate = this.store
      .listDrafts()
      .find((storedDraft) => isSameLevel(storedDraft.draft.level, draft.level));
    if (duplicate) return void this.resume(duplicate.key);
    this.startEditing(draft, null);
    this.save();
  }

  /**
   * Replaces the open draft with an import, as an undoable step. A reload clears the undo history, so the previous
   * draft also stays saved.
   */
  replace({ waveTask, ...draft }: DraftWithTask): void {
    const editor = this.resume(null);
    if (this.wouldKeepCopy(draft)) {
      const isSaved = this.claim !== null && this.store.isClaimCurrent(this.claim);
      if (!isSaved) this.save();
      // The import takes a new key, so that full storage can fail to save only the import.
      if (!this.isSavedElsewhere(editor.history.present)) this.claim = null;
    }
    const isUnchanged = isSameLevel(editor.level, draft.level);
    editor.replaceDraft(draft);
    if (waveTask) editor.waveTask = waveTask;
    // After an import that changed nothing, what is open may be the only copy of the designer's work.
    if (!isUnchanged) this.lastImported = editor.history.present;
  }

  /** Whether `replace` would leave the open draft saved beside this import. It does unless that draft holds no work of its own. */
  wouldKeepCopy({ level, source }: Draft): boolean {
    const { present } = this.resume(null).history;
    const isEarlierImport = present === this.lastImported && present.source === source;
    return !isEarlierImport && !isSameLevel(present.level, BLANK_LEVEL) && !isSameLevel(present.level, level);
  }

  /**
   * The draft that a file may belong to: the open one, or else the one saved last.
   * @param draftId The ID in an export, which alone decides. Any other file is matched to the draft's `source`.
   */
  findDraft(fileName: string, draftId: string | undefined): Draft | undefined {
    const stored = this.store.listDrafts().map(({ key, draft }) => ({ ...draft, id: draft.id ?? key }));
    return [this.editor?.history.present ?? [], stored]
      .flat()
      .find(({ id, source }) => (draftId === undefined ? source === fileName : id === draftId));
  }

  /** If another tab has overwritten this tab's draft, saves it again under a new key. */
  onOtherTabWrite(): void {
    if (this.hasWritten && this.claim && !this.store.isClaimCurrent(this.claim)) this.save();
  }

  private isSavedElsewhere({ level }: Draft): boolean {
    return this.store
      .listDrafts()
      .some(({ key, draft }) => key !== this.claim?.key && isSameLevel(draft.level, level));
  }

  private startEditing(
    { level, source, id, digests, waveTask }: DraftWithTask,
    claim: Claim | null,
  ): EditorSession {
    const editor = new EditorSession({ level, source, id: id ?? claim?.key ?? createDraftId(), digests });
    [this.editor, this.claim, this.savedDraft, this.hasWritten] = [
      editor,
      claim,
      editor.history.present,
      false,
    ];
    editor.waveTask = this.savedWaveTask = waveTask;
    effect(() => {
      const [draft, currentTask] = [editor.history.present, editor.waveTask];
      const isChanged = draft !== this.savedDraft || currentTask !== this.savedWaveTask;
      if (editor === this.editor && isChanged) untracked(() => this.save());
    });
    return editor;
  }

  /** Two tabs that resume one `waveTask` reach the same draft. The second adopts the first's save instead of forking it. */
  private findEqualSave({ level, source, waveTask }: SavedDraft): Claim | undefined {
    if (!this.claim || this.store.isClaimCurrent(this.claim)) return undefined;
    const entry = this.store.storage.getEntry("draft", this.claim.key);
    const stored = entry?.value;
    const isEqual =
      stored?.source === source && stored.waveTask === waveTask && isSameLevel(stored.level, level);
    return isEqual ? entry! : undefined;
  }

  private save(): void {
    this.savedDraft = this.editor!.history.present;
    this.savedWaveTask = this.editor!.waveTask;
    const draft = { ...toSavedDraft(this.savedDraft), waveTask: this.savedWaveTask };
    this.claim = this.findEqualSave(draft) ?? this.store.saveDraft(draft, this.claim);
    this.hasWritten = true;
  }
}
