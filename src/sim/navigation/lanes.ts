import { HeightNavigator } from "./heights/height-navigator.ts";
import { LandNavigator } from "./land/land-navigator.ts";
import type { LaneKind } from "./lane-kind.ts";
import type { Cell, Level } from "../world/level.ts";
import { getSeaNavigator } from "./sea/sea-navigator.ts";
import type { LaneNavigator } from "./lane-navigator.ts";

/** All that the rules need from one kind of lane. */
interface LaneModule {
  /** Whether a level lists its lanes' waypoints, in lines across the lane. Other kinds choose their own waypoints. */
  readonly hasLines: boolean;
  readonly isOnWater: boolean;
  /** @param towerCells The cells that towers block. */
  createNavigator(level: Level, lane: number, towerCells: readonly Cell[]): LaneNavigator;
}

export const LANE_MODULES: Readonly<Record<LaneKind, LaneModule>> = {
  land: {
    hasLines: true,
    isOnWater: false,
    createNavigator: (level, lane, towerCells) => new LandNavigator(level, lane, towerCells),
  },
  sea: {
    hasLines: false,
    isOnWater: true,
    createNavigator: (level, lane) => getSeaNavigator(level, level.lanes[lane]),
  },
  heights: {
    hasLines: false,
    isOnWater: false,
    createNavigator: (level, lane, towerCells) => new HeightNavigator(level, level.lanes[lane], towerCells),
  },
};

/** @param towerCells The cells that towers block. */
export function createNavigator(level: Level, lane: number, towerCells: readonly Cell[]): LaneNavigator {
  return LANE_MODULES[level.lanes[lane].kind].createNavigator(level, lane, towerCells);
}
