import type { Checkpoint } from "../../formats/saves/checkpoints.ts";
import type { World } from "../../sim/world/world.ts";

/**
 * The number of waves that ended with lives left. A wave lasts while any creep of it, or of an earlier wave, is on the
 * field, even if the next is called early.
 * @param fatalCreepId In a lost game, the creep that took the last life. Its wave does not count.
 */
export function countWavesHeld(
  world: World,
  checkpoints: readonly Checkpoint[],
  fatalCreepId?: number,
): number {
  if (!world.waveRunning) return world.wave;
  const oldestId = world.creeps.reduce((oldest, { id }) => Math.min(oldest, id), fatalCreepId ?? Infinity);
  // IDs increase, and a wave can be called only after the previous one has fully entered, so `start` begins the wave of
  // `oldestId`.
  const start = checkpoints.findLast((checkpoint) => checkpoint.world.nextId <= oldestId);
  return start?.world.wave ?? world.wave - 1;
}
