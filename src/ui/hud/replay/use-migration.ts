import { useEffect, useState } from "preact/hooks";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import type { Migration } from "../../../match/replay/migrate-replay.ts";
import { runInWorker } from "../../workers.ts";

export interface MigrationState {
  /** From 0 to 1. */
  readonly progress: number;
  readonly result?: Migration;
  readonly error?: string;
}

/** Migrates `replay` in a worker. Returns null if it needs no migration. */
export function useMigration(replay: Replay | null): MigrationState | null {
  const [state, setState] = useState<MigrationState & { replay: Replay | null }>({ replay, progress: 0 });
  useEffect(() => {
    if (!replay?.unmigrated) return;
    const update = (changes: Partial<MigrationState>): void =>
      setState((previous) => ({
        ...(previous.replay === replay ? previous : { replay, progress: 0 }),
        ...changes,
      }));
    const onProgress = (progress: number): void => update({ progress });
    return runInWorker(
      "migration",
      async (worker, proxyCallback) =>
        update({ result: await worker.migrateReplay(replay, proxyCallback(onProgress)) }),
      (error) => update({ error }),
    );
  }, [replay]);
  if (!replay?.unmigrated) return null;
  return state.replay === replay ? state : { progress: 0 };
}
