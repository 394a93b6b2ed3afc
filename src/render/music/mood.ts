import { CREEPS } from "../../sim/content/creeps.ts";
import { isSandbox, type Level } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import type { Creep, World } from "../../sim/world/world.ts";

/** In ascending order. */
export const INTENSITIES = ["calm", "march", "battle", "danger"] as const;
export type Intensity = (typeof INTENSITIES)[number];
export type Mood = Intensity | "won" | "lost";

/** A creep within this distance of its goal sets the mood to `"danger"`. */
const DANGER_CELLS = 4;
/** So does any creep while at most this fraction of the lives is left. */
const LOW_LIVES_SHARE = 0.25;
/** So does any creep whose `livesTaken` is at least this. */
const BOSS_LIVES = 5;

/** The music's mood for the current state of `world`. */
export function computeMood(level: Level, world: World, isPaused: boolean): Mood {
  if (world.outcome !== "unfinished") return world.outcome;
  if (isPaused || !(world.waveRunning || isSandbox(level))) return "calm";
  const isThreat = ({ x, y, lane, type }: Creep): boolean =>
    world.lives <= LOW_LIVES_SHARE * level.lives ||
    CREEPS[type].livesTaken >= BOSS_LIVES ||
    getPointDistance([x, y], level.lanes[lane].goal) < DANGER_CELLS;
  // A sandbox has no lives to lose.
  if (!isSandbox(level) && world.creeps.some(isThreat)) return "danger";
  return world.creeps.some(({ life, fullLife }) => life < fullLife) ? "battle" : "march";
}
