import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { BLANK_LEVEL } from "../../editor/blank.ts";
import { formatCount } from "../../formats/plural.ts";
import type { Level } from "../../sim/world/level.ts";
import { DestructiveButton, DirectoryButton } from "../screens/controls.tsx";
import { computeFittingCellPx, Thumbnail } from "../screens/level-card.tsx";
import { usePage } from "../screens/page.ts";
import { LEVELS } from "../shipped-levels.ts";
import { Dialog } from "./dialog.tsx";

const THUMBNAIL_PX = 150;

export function DraftsDialog({ onClose }: { onClose(): void }): VNode {
  const { store, draftAutosave, navigate } = usePage();
  const [templates] = useState(() => [BLANK_LEVEL, ...LEVELS.values()]);
  const drafts = store.listDrafts();
  const createDraft = (level: Level): void => {
    draftAutosave.open({ level, source: null });
    navigate("editor");
  };
  const resumeDraft = (key: string): void => {
    draftAutosave.resume(key);
    navigate("editor");
  };
  return (
    <Dialog title="Drafts" onClose={onClose}>
      {drafts.map((storedDraft) => {
        const { name, width, height, lanes } = storedDraft.draft.level;
        const savedAtText = new Date(storedDraft.draft.savedAtMs).toLocaleString("en", {
          dateStyle: "medium",
          timeStyle: "short",
        });
        return (
          <div class="cluster draft" role="group" aria-label={name} key={storedDraft.key}>
            <Thumbnail
              level={storedDraft.draft.level}
              cellPx={computeFittingCellPx(storedDraft.draft.level, THUMBNAIL_PX)}
            />
            <p>
              <b>{name}</b>
              <small>
                {width} × {height} · {formatCount(lanes.length, "lane")} · {savedAtText}
              </small>
            </p>
            {storedDraft.key === draftAutosave.claim?.key ? (
              <small>Open now</small>
            ) : (
              <>
                <button onClick={() => resumeDraft(storedDraft.key)}>Open</button>
                <DestructiveButton
                  action="Discard"
                  title="Discard this draft?"
                  detail={`“${name}” will be deleted. This cannot be undone.`}
                  onConfirm={() => store.discard(storedDraft)}
                />
              </>
            )}
          </div>
        );
      })}
      <div class="cluster">
        <p class="quiet">A map's folder brings its tilesets and pictures with it.</p>
        <DirectoryButton>Import a folder</DirectoryButton>
      </div>
      <h3>Begin a new one {drafts.length > 0 && <small>The drafts above are kept.</small>}</h3>
      <div class="templates">
        {templates.map((level) => {
          const name = level === BLANK_LEVEL ? "Blank field" : level.name;
          return (
            <button aria-label={name} onClick={() => createDraft(level)}>
              <Thumbnail level={level} cellPx={computeFittingCellPx(level, THUMBNAIL_PX)} />
              {name}
            </button>
          );
        })}
      </div>
    </Dialog>
  );
}
