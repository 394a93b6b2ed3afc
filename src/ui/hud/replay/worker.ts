// Migrates a version 1 replay, which takes as long as playing it with live planners.
import { expose } from "comlink";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import { migrateReplay, type Migration } from "../../../match/replay/migrate-replay.ts";

const PROGRESS_TICKS = 100;

const jobs = {
  migrateReplay: (replay: Replay, onProgress: (share: number) => void): Promise<Migration> =>
    migrateReplay(replay, (tickCount) => {
      if (tickCount % PROGRESS_TICKS === 0) onProgress(tickCount / replay.unmigrated!.ticks);
    }),
};

export type Jobs = typeof jobs;

expose(jobs);
