import type { VNode } from "preact";
import type { Draft } from "../../../editor/editor-session.ts";
import { FormatError } from "../../../formats/reading.ts";
import { findDroppedFields, formatFieldList } from "../../../levels/level-fields.ts";
import type { Level } from "../../../sim/world/level.ts";
import { usePage } from "../../screens/page.ts";
import { catchFormatError } from "../playable.ts";

interface ActionsProps {
  /** Null while the file yields no level. */
  level: Level | null;
  /** Is called only while `level` is not null. */
  createDraft(): Draft;
  fileName: string;
  isInEditor: boolean;
  /** The open draft, if it holds any work. */
  replaced: Level | undefined;
  /** Whether the level's waves are still only an estimate, which the bots are at work on. */
  isEstimate: boolean;
  /** Is called before the level is used. It closes the dialog. */
  onAccept(): void;
}

export function ImportActions(props: ActionsProps): VNode {
  const { level, createDraft, fileName, isInEditor, replaced, isEstimate, onAccept } = props;
  const { draftAutosave, navigate, showMessage } = usePage();
  const dropped = replaced && level ? [...findDroppedFields(replaced, level).values()] : [];
  const openInEditor = (mode: "open" | "replace"): void => {
    onAccept();
    draftAutosave[mode]({ ...createDraft(), ...(isEstimate && { waveTask: "tune" as const }) });
    navigate("editor");
  };
  const playLevel = (): void => {
    onAccept();
    const error = catchFormatError(() => navigate({ level: level! }));
    if (error instanceof FormatError)
      showMessage(`${fileName}: ${error.message}. Open it in the editor, and play-test it there.`);
  };
  const note =
    isEstimate &&
    (isInEditor
      ? " The bots go on tuning in the editor."
      : " If you play now, the waves are an untested estimate.");
  return (
    <div class="cluster dialog-foot">
      {replaced ? (
        <p>
          <b>Importing replaces the open draft, “{replaced.name}”.</b>
          <small>
            {dropped.length > 0 && `It drops the draft's ${formatFieldList(dropped)}. `}
            Undo brings it back
            {level &&
              draftAutosave.wouldKeepCopy({ level, source: fileName }) &&
              ", and a copy stays under “New or open”"}
            .{note}
          </small>
        </p>
      ) : (
        <p class="quiet">Your drafts are kept.{note}</p>
      )}
      <div class="cluster">
        {(replaced || !isInEditor) && (
          <button disabled={!level} onClick={() => openInEditor("open")}>
            {isInEditor ? "Open as a new draft" : "Edit it"}
          </button>
        )}
        <button
          class="primary"
          disabled={!level}
          onClick={isInEditor ? () => openInEditor("replace") : playLevel}
        >
          {isInEditor ? "Import it" : "Play it"}
        </button>
      </div>
    </div>
  );
}
