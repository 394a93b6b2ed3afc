import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { encodeReplay, type Replay } from "../../formats/saves/replay-file.ts";
import { type OpenedReplay, setHistoryKey } from "../address.ts";
import { useMigration } from "../hud/replay/use-migration.ts";
import { toErrorResult } from "../storage/open-file.ts";
import type { ReplayStore } from "../storage/replay-store.ts";
import { MigrationProgress } from "../hud/replay/migration-note.tsx";
import { usePage } from "./page.ts";
import { ReplayScreen } from "./replay-screen.tsx";
import { TitleScreen } from "./title-screen.tsx";

interface ReplayLoaderProps {
  replayStore: ReplayStore;
  /** A replay that has just been opened, or the key of a stored one. */
  source: OpenedReplay | string;
}

/** Associates a replay with the current history entry, and reloads it when the user returns to that entry. */
export function ReplayLoader({ replayStore, source }: ReplayLoaderProps): VNode {
  const { showMessage, navigate } = usePage();
  const [loaded, setLoaded] = useState<{ replay: Replay } | { error: string } | null>(
    typeof source === "string" ? null : source,
  );
  const storageKey = useRef(typeof source === "string" ? source : "");
  useLayoutEffect(() => {
    if (typeof source === "string")
      return void replayStore
        .load(source)
        .then((replay) => ({ replay }), toErrorResult)
        .then(setLoaded);
    const { key, isStored } = replayStore.add(source.text ?? encodeReplay(source.replay));
    storageKey.current = key;
    setHistoryKey(key);
    void isStored.then((isSuccessful) => {
      if (!isSuccessful) showMessage("This browser cannot store the replay, so a reload will close it.");
    });
  }, []);
  const migration = useMigration(loaded && "replay" in loaded ? loaded.replay : null);
  const result = migration?.result;
  // A reload, Back or Forward then needs no second migration.
  useLayoutEffect(() => {
    if (result?.isVerified) void replayStore.replace(storageKey.current, result.replay);
  }, [result]);
  if (!loaded) return <main aria-busy="true" aria-label="Loading the replay" />;
  if ("error" in loaded)
    return <TitleScreen errorText={`That replay cannot be reopened: ${loaded.error}.`} />;
  if (migration?.error)
    return <TitleScreen errorText={`That replay cannot be opened: ${migration.error}.`} />;
  if (migration && !result)
    return (
      <main class="migration-screen">
        <h1>{loaded.replay.level.name}</h1>
        <MigrationProgress progress={migration.progress} />
        <button onClick={() => navigate("title")}>Cancel</button>
      </main>
    );
  return <ReplayScreen replay={result?.replay ?? loaded.replay} />;
}
