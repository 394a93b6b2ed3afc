import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Address, useAddress } from "./address.ts";
import { useConfirm } from "./controls/confirm.tsx";
import { Toast } from "./controls/toast.tsx";
import { EditorScreen } from "./editor/editor-screen.tsx";
import { ImportDialog } from "./editor/import/import-dialog.tsx";
import { buildSandboxLink } from "./sandbox-link.ts";
import { EndlessScreen } from "./screens/endless-screen.tsx";
import { MapScreen } from "./screens/map-screen.tsx";
import { type Page, PageContext } from "./screens/page.ts";
import { PlayScreen } from "./screens/play-screen.tsx";
import { ReplayLoader } from "./screens/replay-loader.tsx";
import { SettingsScreen } from "./screens/settings-screen.tsx";
import { TitleScreen } from "./screens/title-screen.tsx";
import { DraftAutosave } from "./storage/draft-autosave.ts";
import { FileStore } from "./storage/file-store.ts";
import { toErrorResult, openFiles } from "./storage/open-file.ts";
import { listDroppedFiles, listenForDrops, type PickedFiles } from "./storage/picked-file.ts";
import { describeImport } from "./storage/progress.ts";
import { ReplayStore } from "./storage/replay-store.ts";
import { buildStorageKey } from "./storage/safe-storage.ts";
import { OpenMap } from "./storage/open-map.ts";

export function App(props: Pick<Page, "sprites" | "showField" | "store">): VNode {
  const { store } = props;
  const [address, navigate] = useAddress();
  const [message, setMessage] = useState<string | null>(null);
  const [draftAutosave] = useState(() => new DraftAutosave(store));
  const [openMap] = useState(() => new OpenMap());
  const [replayStore] = useState(() => new ReplayStore(new FileStore()));
  const [confirmDialog, confirm] = useConfirm();
  const { reducesMotion } = store.settings;

  const showError = (error: unknown): void => setMessage(toErrorResult(error).error);
  const open = async (pickedFiles: PickedFiles): Promise<void> => {
    if (openMap.isCompletedBy(pickedFiles)) return openMap.add(pickedFiles);
    const opened = await openFiles(pickedFiles);
    openMap.show(null);
    if ("error" in opened) return setMessage(opened.error);
    if ("replay" in opened) return navigate(opened);
    if ("genome" in opened) return location.assign(buildSandboxLink(opened.genome));
    if ("map" in opened) {
      setMessage(null);
      return openMap.show(opened.map);
    }
    if ("draft" in opened) {
      draftAutosave.open(opened.draft);
      return navigate("editor");
    }
    setMessage(describeImport(opened.backup, store.restore(opened.backup)));
  };

  useEffect(
    () => listenForDrops((dataTransfer) => void listDroppedFiles(dataTransfer).then(open, showError)),
    [],
  );
  useLayoutEffect(() => {
    setMessage(null);
    openMap.show(null);
    confirm(null);
  }, [address]);
  useLayoutEffect(() => {
    const onStorage = ({ key }: StorageEvent): void => {
      draftAutosave.onOtherTabWrite();
      // Other tabs save their games often, and the game screen does not need those saves.
      if (!key?.startsWith(buildStorageKey("game")) || address.screen !== "game") store.refresh();
    };
    addEventListener("storage", onStorage);
    return () => removeEventListener("storage", onStorage);
  }, [address]);
  useLayoutEffect(() => {
    document.documentElement.dataset.motion =
      reducesMotion === null ? "system" : reducesMotion ? "reduced" : "full";
  }, [reducesMotion]);

  return (
    <PageContext.Provider
      value={{ ...props, draftAutosave, navigate, openFiles: open, showMessage: setMessage, confirm }}
    >
      {renderScreen(address, replayStore)}
      {openMap.files && (
        <ImportDialog key={openMap.openCount} openMap={openMap} isInEditor={address.screen === "editor"} />
      )}
      {confirmDialog}
      {message && <Toast message={message} onDismiss={() => setMessage(null)} />}
    </PageContext.Provider>
  );
}

function renderScreen(address: Address, replayStore: ReplayStore): VNode {
  switch (address.screen) {
    case "title":
      return <TitleScreen errorText={address.errorText} />;
    case "map":
      return <MapScreen />;
    case "endless":
      return <EndlessScreen />;
    case "settings":
      return <SettingsScreen />;
    case "game":
      return <PlayScreen key={address} newGame={address.newGame} storageKey={address.key} />;
    case "editor":
      return <EditorScreen address={address} />;
    case "replay":
      return <ReplayLoader key={address} replayStore={replayStore} source={address.source} />;
  }
}
