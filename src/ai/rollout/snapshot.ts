import { isKnownWeapon } from "../agents/hazards.ts";
import { TOWERS } from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import { distance } from "../../sim/navigation/geometry.ts";
import type { Level } from "../../sim/world/level.ts";
import { advanceBoat } from "../../sim/navigation/sea/patrol.ts";
import { getSea } from "../../sim/navigation/sea/sea.ts";
import type { Squad } from "../../sim/waves/state.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import { computeLaneLength } from "../../sim/navigation/lane-length.ts";
import type { Arrival, Boat, Creep, Shot, Tower, World } from "../../sim/world/world.ts";
import { Battlefield } from "./battlefield.ts";
import { RolloutCreep } from "./creep.ts";
import { LaneLegs } from "./legs.ts";
import { RolloutSquad } from "./squad.ts";
import { type BoatTrack, RolloutTower } from "./tower.ts";

const LEG_WORK = 20;
const CREEP_WORK = 30;
const TOWER_WORK = 40;
const FIELD_WORK = 600;
const SAILING_WORK = 20;

/** One squad, with those of its creeps that are on the field or still to enter. */
export interface SquadView {
  /** Its index among the world's squads. */
  readonly index: number;
  readonly squad: Squad;
  readonly creeps: Creep[];
  readonly arrivals: Arrival[];
}

/** All that the wave planner may know of the world. It has no tower that is hidden from the enemy. */
export interface WaveView {
  readonly tick: number;
  readonly startTick: number;
  /** The squads that have any creep left. */
  readonly squads: readonly SquadView[];
  readonly weapons: readonly Tower[];
  readonly jammers: readonly Tower[];
  readonly shots: readonly Shot[];
}

/** The `World` argument must be a copy that is never modified. */
export function createWaveView({ tick, assault, creeps, arrivals, towers, shots }: World): WaveView {
  const squads = assault!.squads.map((squad, index): SquadView => ({
    index,
    squad,
    creeps: [],
    arrivals: [],
  }));
  for (const creep of creeps) if (creep.squad !== undefined) squads[creep.squad].creeps.push(creep);
  for (const arrival of arrivals)
    if (arrival.squad !== undefined) squads[arrival.squad].arrivals.push(arrival);
  return {
    tick,
    startTick: assault!.startTick,
    squads: squads.filter((squadView) => squadView.creeps.length + squadView.arrivals.length > 0),
    weapons: towers.filter(isKnownWeapon),
    jammers: towers.filter(({ type, sold }) => TOWERS[type].jams && !sold),
    shots: shots.filter(({ type }) => !TOWERS[type].isBuried),
  };
}

/** The initial state of every rollout of one search. `tick` is absolute, and all other ticks are relative to it. */
export interface Snapshot {
  readonly tick: number;
  /** When the plan takes effect. */
  readonly orderTick: number;
  readonly startTick: number;
  readonly field: Battlefield;
  /** In the order of the view's squads, and of a plan's. */
  readonly squads: readonly RolloutSquad[];
  readonly shots: readonly Shot[];
  /**
   * By creep: its entry tick under its current orders, its squad's index in `squads`, and its index within that squad.
   */
  readonly entryTicks: readonly number[];
  readonly squadIndices: readonly number[];
  readonly memberIndices: readonly number[];
}

/**
 * Yields the work of each step.
 * @param entryRoutes By squad of the view: the route that a creep will plan for itself, on a lane where orders cannot steer it.
 */
export function* takeSnapshot(
  level: Level,
  navigators: readonly LaneNavigator[],
  view: WaveView,
  orderTick: number,
  entryRoutes: readonly (readonly number[])[],
): Generator<number, Snapshot> {
  const lanes = navigators.map((navigator) => new LaneLegs(navigator));
  const squads: RolloutSquad[] = [];
  const creeps: RolloutCreep[] = [];
  const [entryTicks, squadIndices, memberIndices]: number[][] = [[], [], []];
  for (const [squadIndex, { squad: sourceSquad, creeps: onField, arrivals }] of view.squads.entries()) {
    const isUnentered = arrivals.length === sourceSquad.count && arrivals[0].tick >= view.tick + orderTick;
    const squad = new RolloutSquad(sourceSquad, computeLaneLength(navigators[sourceSquad.lane]), isUnentered);
    const navigator = navigators[sourceSquad.lane];
    const entranceLeg = lanes[sourceSquad.lane].buildEntranceLeg(
      navigator.steering ? navigator.getRouteFromStart() : entryRoutes[squadIndex],
    );
    squads.push(squad);
    for (const [memberIndex, creepOrArrival] of [...onField, ...arrivals].entries()) {
      const creep = "id" in creepOrArrival ? creepOrArrival : null;
      const leg = creep
        ? lanes[sourceSquad.lane].buildLegChain([creep.x, creep.y], creep.route)
        : entranceLeg;
      creeps.push(new RolloutCreep(creeps.length, squad, leg, creep));
      // Towers break ties by id, so a creep on the field gets a large negative entry tick that preserves id order.
      entryTicks.push(
        "id" in creepOrArrival ? creepOrArrival.id - (1 << 29) : Math.max(0, creepOrArrival.tick - view.tick),
      );
      squadIndices.push(squadIndex);
      memberIndices.push(memberIndex);
      yield CREEP_WORK + LEG_WORK * (creep?.route.length ?? 0);
    }
  }
  const hasShips = creeps.some((creep) => creep.isShip);
  const towers: RolloutTower[] = [];
  for (const tower of view.weapons.filter(({ boat }) => hasShips || !boat)) {
    const track = tower.boat ? yield* computeBoatTrack(level, tower.boat) : null;
    towers.push(new RolloutTower(towers.length, level, tower, track, creeps.length));
    yield TOWER_WORK;
  }
  const jammers = view.jammers.map((tower) => ({
    centreX: tower.cell[0] + 0.5,
    centreY: tower.cell[1] + 0.5,
    reachCells: getTowerRange(level, tower),
  }));
  const field = new Battlefield(
    creeps,
    towers,
    jammers,
    towers.reduce((sum, tower) => sum + tower.maxShots, view.shots.length),
  );
  yield FIELD_WORK;
  const { tick, shots } = view;
  return {
    tick,
    orderTick,
    startTick: view.startTick - tick,
    field,
    squads,
    shots,
    entryTicks,
    squadIndices,
    memberIndices,
  };
}

/**
 * Simulates a copy of `sourceBoat` until it has completed one patrol cycle after its first turn. Later cycles are
 * nearly identical.
 */
function* computeBoatTrack(level: Level, sourceBoat: Boat): Generator<number, BoatTrack> {
  const [sea, boat] = [getSea(level), { ...sourceBoat }];
  const [from, to] = boat.beat.map((cell) => sea.getCellCentre(cell));
  const [centreX, centreY] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const poses: number[] = [];
  let [loopStart, reachCells] = [0, 0];
  for (let turnCount = 0; ;) {
    const turnsBack = advanceBoat(sea, boat);
    if (turnsBack && ++turnCount === 4) break;
    if (turnsBack && turnCount === 2) loopStart = poses.length / 4;
    poses.push(boat.x, boat.y, boat.headingX, boat.headingY);
    reachCells = Math.max(reachCells, distance(boat.x - centreX, boat.y - centreY));
    yield SAILING_WORK;
  }
  return { poses: Float64Array.from(poses), loopStart, extent: { centreX, centreY, reachCells } };
}
