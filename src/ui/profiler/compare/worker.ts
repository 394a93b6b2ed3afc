// Plays one side of a comparison off the main thread.
import { expose } from "comlink";
import type { Replay } from "../../../formats/saves/replay-file.ts";
import { Rerun, type RerunChange, type RerunResult } from "../../../analysis/compare/rerun.ts";
import { migrateReplay } from "../../../match/replay/migrate-replay.ts";
import { warmUp } from "../../../match/loop/warm-up.ts";

const REPORT_INTERVAL_MS = 150;

async function play(
  replay: Replay,
  change: RerunChange | undefined,
  onTick: (tick: number) => void,
): Promise<RerunResult> {
  warmUp(replay.level);
  const rerun = new Rerun(change ? replay : (await migrateReplay(replay)).replay, change);
  for (let reportAtMs = 0; !rerun.isOver; rerun.tick()) {
    if (performance.now() < reportAtMs) continue;
    reportAtMs = performance.now() + REPORT_INTERVAL_MS;
    onTick(rerun.match.world.tick);
  }
  return rerun.getResult();
}

export type Jobs = { play: typeof play };

expose({ play });
