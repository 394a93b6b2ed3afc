import type { Replay } from "../../formats/saves/replay-file.ts";
import type { Migration } from "../../migrations/v1/record-decisions.ts";

export type { Migration };

/**
 * Derives the decisions of the replay's `unmigrated` part, if it has one. That takes as long as playing the part with
 * live planners. The migration is loaded only then.
 * @param onTick Called with the count of ticks played out of `unmigrated.ticks`.
 */
export async function migrateReplay(
  replay: Replay,
  onTick?: (tickCount: number) => void,
): Promise<Migration> {
  if (!replay.unmigrated) return { replay, isVerified: true };
  const { recordDecisions } = await import("../../migrations/v1/record-decisions.ts");
  return recordDecisions(replay, onTick);
}
