import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { EditorSession } from "../../editor/editor-session.ts";
import { WaveSuggester } from "../../editor/wave-suggester.ts";
import { FormatError } from "../../formats/reading.ts";
import { type Address, setHistoryKey } from "../address.ts";
import { usePage } from "../screens/page.ts";
import { Camera } from "../../render/camera.ts";
import { Dialog } from "./dialog.tsx";
import { EditorLayout } from "./editor-layout.tsx";
import { PlayTest } from "./play-test.tsx";
import { catchFormatError, toPlayableLevel } from "./playable.ts";
import type { PanelState } from "./panels/side-panel.tsx";
import { PendingWaves, suggestInWorker, tuneInWorker } from "./panels/suggest-button.tsx";

type EditorAddress = Extract<Address, { screen: "editor" }>;

/** The editor, or the play-test of its draft. The play-test has its own URL, so that Back returns to the editor. */
export function EditorScreen({ address }: { address: EditorAddress }): VNode {
  const { draftAutosave } = usePage();
  const session = useMemo(() => draftAutosave.resume(address.key), [address]);
  const storageKey = draftAutosave.claim?.key ?? null;
  useLayoutEffect(() => setHistoryKey(storageKey));
  return <DraftScreen key={session} session={session} address={address} />;
}

/** Owns the state that persists across a play-test: `camera`, `panel` and `suggester`. */
function DraftScreen({ session, address }: { session: EditorSession; address: EditorAddress }): VNode {
  const { navigate } = usePage();
  const [camera] = useState(() => new Camera(() => session.level));
  const [suggester] = useState(() => new WaveSuggester(session, suggestInWorker, tuneInWorker));
  const [panel, setPanel] = useState<PanelState>({ tab: "Level", wave: null });
  useLayoutEffect(() => suggester.resume(), [address]);
  useLayoutEffect(() => () => suggester.suspend(), []);
  // The play-test waits for `suggester`, so that the tested waves are the draft's final ones.
  const { isBusy } = suggester;
  const playTestLevel = useMemo(
    () => address.isPlayTest && !isBusy && catchFormatError(() => toPlayableLevel(session.level)),
    [address, isBusy],
  );
  /** Whether the previous history entry is this editor. False after a link or a reload. */
  const cameFromEditor = useRef(false);

  const startPlayTest = (): void => {
    session.endStroke();
    if (session.level.lanes.length === 0)
      return session.showNotice("Draw a lane first: enemies need a way to come by.");
    if (catchFormatError(() => toPlayableLevel(session.level)) instanceof FormatError)
      return session.showNotice("The level cannot be played until its faults are mended.");
    const { href } = location;
    navigate("play-test");
    cameFromEditor.current = location.href !== href;
  };
  const leavePlayTest = (): void => {
    if (cameFromEditor.current) history.back();
    else navigate("editor");
    cameFromEditor.current = false;
  };
  return playTestLevel && !(playTestLevel instanceof FormatError) ? (
    <PlayTest key={playTestLevel} level={playTestLevel} onLeave={leavePlayTest} />
  ) : (
    <>
      <EditorLayout
        {...{ session, camera, suggester, panel }}
        onPanelChange={setPanel}
        onPlay={startPlayTest}
      />
      {address.isPlayTest && isBusy && (
        <Dialog title="Play-test" onClose={leavePlayTest}>
          <PendingWaves {...{ session, suggester }}>
            The play-test starts when the waves are final.
          </PendingWaves>
        </Dialog>
      )}
    </>
  );
}
