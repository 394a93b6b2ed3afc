import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Glyph } from "../icons.tsx";
import { FileButton } from "../screens/controls.tsx";
import { usePage } from "../screens/page.ts";
import { DraftsDialog } from "./drafts-dialog.tsx";
import { EditorIcon, IconButton } from "./editor-icons.tsx";
import { FieldView } from "./field/field-view.tsx";
import { createEditorHotkeys, listenForKeys, PLAY_KEY } from "./keys.ts";
import { ShareDialog } from "./share-dialog.tsx";
import { type PanelProps, SidePanel } from "./panels/side-panel.tsx";
import { StorageNotes } from "./panels/storage-notes.tsx";
import { ToolSettingsBar } from "./tool-settings-bar.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useDraftAnalysis } from "./use-draft-analysis.ts";

export function EditorLayout({ onPlay, ...panelProps }: PanelProps & { onPlay(): void }): VNode {
  const { session, camera, suggester, panel } = panelProps;
  const { level, history } = session;
  const { navigate } = usePage();
  const [dialog, setDialog] = useState<"drafts" | "share" | null>(null);
  const analysis = useDraftAnalysis(level, panel.tab === "Waves" ? panel.wave : null);
  useLayoutEffect(
    () =>
      listenForKeys({
        ...createEditorHotkeys(session, camera),
        [PLAY_KEY]: onPlay,
        "ctrl+s": () => setDialog("share"),
      }),
    [],
  );
  const closeDialog = (): void => setDialog(null);
  return (
    <main class="editor">
      <header>
        <button aria-label="Title" onClick={() => navigate("title")}>
          <Glyph name="arrowLeft" /> <span class="button-label">Title</span>
        </button>
        <h1>{level.name}</h1>
        <div class="actions">
          <IconButton
            icon="undo"
            label="Undo"
            title={`Undo: ${history.undoLabel ?? "nothing"} (Ctrl+Z)`}
            disabled={history.undoLabel === null}
            onPress={() => session.stepHistory("undo")}
          />
          <IconButton
            icon="redo"
            label="Redo"
            title={`Redo: ${history.redoLabel ?? "nothing"} (Ctrl+Y)`}
            disabled={history.redoLabel === null}
            onPress={() => session.stepHistory("redo")}
          />
        </div>
        <div class="actions">
          <button onClick={() => setDialog("drafts")}>
            <EditorIcon name="drafts" /> <span class="button-label">New or open</span>
          </button>
          <FileButton>
            <EditorIcon name="upload" /> <span class="button-label">Import</span>
          </FileButton>
          <button onClick={() => setDialog("share")}>
            <EditorIcon name="share" /> <span class="button-label">Save or share</span>
          </button>
        </div>
        <button class="primary" aria-keyshortcuts={PLAY_KEY} onClick={onPlay}>
          <Glyph name="play" /> <span class="button-label">Play-test</span>{" "}
          <kbd aria-hidden="true">{PLAY_KEY.toUpperCase()}</kbd>
        </button>
      </header>
      <StorageNotes />
      <Toolbar session={session} />
      <ToolSettingsBar session={session} />
      <FieldView session={session} camera={camera} analysis={analysis} />
      <SidePanel {...panelProps} analysis={analysis} />
      {dialog === "drafts" && <DraftsDialog onClose={closeDialog} />}
      {dialog === "share" && <ShareDialog session={session} suggester={suggester} onClose={closeDialog} />}
    </main>
  );
}
