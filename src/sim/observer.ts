import type { Creep, Tower } from "./world/world.ts";

/** The notifications from the rules to the enemy's planners. Hidden towers are never reported. */
export interface RulesObserver {
  onCreepAdded(creep: Creep): void;
  onCreepRemoved(creep: Creep): void;
  onWaypointReached(creep: Creep, waypoint: number): void;
  /** `tower` has been built, upgraded, sold, revealed or hidden again. */
  onTowerChanged(tower: Tower): void;
  /** Follows `onTowerChanged`, and a change of targeting or tuning. */
  onDefenceChanged(): void;
  onBoatsMoved(): void;
  /** Must discard all planner state, so that later decisions depend on the world alone. */
  restart(): void;
}
