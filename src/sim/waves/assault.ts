// A wave under the wave planner, from its call to its end.
import type { WavePlannerName } from "../../planners/core/planner-names.ts";
import { CREEPS } from "../content/creeps.ts";
import type { SimContext } from "../context.ts";
import type { Level, Wave } from "../world/level.ts";
import { computeLaneLength } from "../navigation/lane-length.ts";
import type { Creep, World } from "../world/world.ts";
import { computeDeathScore, computeLeakScore } from "./score.ts";
import { createSquadArrivals, sortArrivals, createSquads } from "./squads.ts";
import { assignQueenStrains } from "./traits.ts";

/** A change to the defence sets `replansDue` to this. */
export const REPLANS = 2;
/** A wave that is called early waits this long for its orders. */
const EARLY_CALL_WAIT_TICKS = 75;

/** `tuning.waves`, or else `level.wavePlanner`. Null if that is "off", or if `tuning.heedless` is set. */
export function getWavePlannerName(level: Level, { tuning }: Pick<World, "tuning">): WavePlannerName | null {
  const choice = tuning?.waves ?? level.wavePlanner ?? "off";
  return choice === "off" || tuning?.heedless ? null : choice;
}

/**
 * Forms a wave's squads. On an empty field they muster until their opening plan is ready. A wave that is
 * called early joins the assault that is under way, and enters after one long search.
 */
export function beginAssault(sim: SimContext, wave: Wave): void {
  const { level, world } = sim;
  const isMustering = !world.waveRunning;
  const earlierSquads = isMustering ? [] : (world.assault?.squads ?? []);
  const deaths = isMustering ? undefined : world.assault?.deaths;
  const squads = createSquads(sim, wave);
  assignQueenStrains(world, squads);
  const startTick = world.tick + (isMustering ? 0 : EARLY_CALL_WAIT_TICKS);
  world.assault = {
    isMustering,
    startTick,
    replansDue: isMustering ? 0 : 1,
    squads: [...earlierSquads, ...squads],
    ...(deaths && { deaths }),
    ...(level.traitPurse && world.wave < level.waves.length && { isBreedingDue: true }),
  };
  world.arrivals = sortArrivals(
    squads.flatMap((squad, squadIndex) =>
      createSquadArrivals(squad, earlierSquads.length + squadIndex, startTick),
    ),
  );
}

/** Assigns a newly spawned `creep` to a squad, and copies the squad's trait. */
export function joinSquad({ assault }: World, creep: Creep, squadIndex: number): void {
  const { trait, isCured } = assault!.squads[squadIndex];
  creep.squad = squadIndex;
  if (trait) creep.trait = trait;
  if (isCured) creep.isCured = true;
}

/** Shifts the arrivals of a wave that has not entered yet to begin at `startTick`, and ends any muster. */
export function setAssaultStart(world: World, startTick: number): void {
  const assault = world.assault!;
  const shiftTicks = startTick - assault.startTick;
  world.arrivals = world.arrivals.map((arrival) => ({ ...arrival, tick: arrival.tick + shiftTicks }));
  assault.startTick = startTick;
  assault.isMustering = false;
}

/** Adds the result of `creep` to its squad's `score` and `livesTaken`. */
export function recordCreepOutcome(
  { world, navigators }: SimContext,
  creep: Creep,
  outcome: "leaked" | "died",
): void {
  if (creep.squad === undefined) return;
  const squad = world.assault!.squads[creep.squad];
  const { livesTaken } = CREEPS[creep.type];
  const navigator = navigators[creep.lane];
  if (outcome === "leaked") {
    squad.livesTaken += livesTaken;
    squad.score += computeLeakScore(livesTaken, creep.life / creep.fullLife);
  } else
    squad.score += computeDeathScore(
      livesTaken,
      creep.route.length > 0 ? navigator.getDistanceLeft(creep) : 0,
      computeLaneLength(navigator),
    );
}
