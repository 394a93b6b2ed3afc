import type { GameEvent } from "./events.ts";
import type { Level } from "./world/level.ts";
import type { RulesObserver } from "./observer.ts";
import type { SpatialGrid } from "./combat/spatial-grid.ts";
import type { LaneNavigator } from "./navigation/lane-navigator.ts";
import type { Creep, World } from "./world/world.ts";

/** What a rule may use of the running `Simulation`. Rules depend on this, so that none imports the class that calls it. */
export interface SimContext {
  readonly level: Level;
  readonly world: World;
  /** By lane. */
  readonly navigators: readonly LaneNavigator[];
  readonly spatialGrid: SpatialGrid;
  readonly observer: RulesObserver | null;
  readonly listener: ((event: GameEvent) => void) | null;
  /** Gives a creep a new route, and tells the listener. */
  reroute(creep: Creep, route: readonly number[]): void;
  /** Makes replans due, because the towers that the enemy knows of have changed. */
  onDefenceChanged(): void;
}
