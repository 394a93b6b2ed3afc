import type { SimContext } from "../context.ts";
import { advanceBoat } from "../navigation/sea/patrol.ts";
import { getSea } from "../navigation/sea/sea.ts";

/** The interval at which ships' planners are notified of the boats' positions. */
const NOTIFY_INTERVAL_TICKS = 30;

/**
 * Moves every patrol boat by one tick. Boats do not move during a muster, so the opening plan's start state stays
 * valid.
 */
export function moveBoats({ level, world, observer }: SimContext): void {
  if (world.assault?.isMustering) return;
  let hasBoats = false;
  for (const { boat, sold } of world.towers) {
    if (!boat || sold) continue;
    hasBoats = true;
    advanceBoat(getSea(level), boat);
  }
  if (hasBoats && world.tick % NOTIFY_INTERVAL_TICKS === 0) observer?.onBoatsMoved();
}
