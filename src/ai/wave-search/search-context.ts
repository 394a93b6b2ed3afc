import type { Decision } from "../../sim/decisions.ts";
import type { Level } from "../../sim/world/level.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import type { World } from "../../sim/world/world.ts";
import type { Planning } from "../agents/planning.ts";

/** The dependencies of `WaveAgent` and `Breeder`. */
export interface SearchContext {
  readonly level: Level;
  readonly world: Readonly<World>;
  /** By lane. */
  readonly navigators: readonly LaneNavigator[];
  readonly planning: Planning;
  /**
   * The only means of changing `world`. It may discard `decision` while a replay is playing, so read the effect from
   * `world`.
   */
  submit(decision: Decision): void;
}
