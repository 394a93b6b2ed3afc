import type { Match } from "../../match/loop/match.ts";
import { Random } from "../../planners/core/random.ts";
import type { Tuning } from "../../sim/world/tuning.ts";
import { findBuildRefusal } from "../../sim/building/building.ts";
import type { Command } from "../../sim/commands.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../sim/content/creeps.ts";
import { TOWER_TYPES, TOWERS, type TowerType } from "../../sim/content/towers.ts";
import type { LaneKind } from "../../sim/navigation/lane-kind.ts";
import { type Cell, type Level, isSameCell } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { CROWD_TOUGHNESS } from "../../sim/waves/waves.ts";
import { RaceStats } from "./race-stats.ts";

export const DROP_INTERVAL_TICKS = 2 * TICKS_PER_SECOND;
/** Beyond this many automatically built towers the oldest is sold, so that a long race never fills the field. */
export const MAX_DROPPED = 10;
const SPAWN_INTERVAL_TICKS: Record<LaneKind, number> = { land: 24, sea: 60, heights: 60 };
const MAX_DROP_ATTEMPTS = 40;
const DROP_JITTER_CELLS = 2;
/** Damaging towers only. A jammer would also stop the planners under comparison. */
const DROPPED_TYPES = TOWER_TYPES.filter((type) => {
  const { levels, jams, isDecoy, cures } = TOWERS[type];
  return levels[0].rangeCells > 0 && !jams && !isDecoy && !cures;
});
/** Two copies of a creep tie if their `lifeLeft` differs by less than this. */
const DRAW_SHARE = 0.01;

/** Sums over the creeps that have finished on both sides, so that both sides are scored on the same creeps. */
export interface Totals {
  arrived: number;
  lifeLost: number;
  /** Cells travelled by the creeps that arrived. */
  walked: number;
  /** How many ended with more life than their copy on the other side. */
  wins: number;
}

/** A level's first lane as a sandbox with no crowd. A crowd is topped up as creeps die, so the two sides would get different creeps. */
export function createRaceLevel(level: Level): Level {
  return { ...level, lanes: level.lanes.slice(0, 1), waves: [], crowd: 0 };
}

/** Two matches of a `createRaceLevel` in lockstep. They get the same creeps, towers and quota, and differ in tuning alone. */
export class Race {
  readonly stats: readonly RaceStats[];
  readonly totals: readonly Totals[];
  /** Creeps that have finished on both sides. */
  finishedCount = 0;
  /** Whether a random tower is built every `DROP_INTERVAL_TICKS`. */
  autoDrop = true;
  private readonly matches: readonly Match[];
  private readonly random: Random;
  private dropped: Cell[] = [];

  constructor(matches: readonly Match[], tunings: readonly Tuning[], quota: number) {
    this.matches = matches;
    this.random = new Random(`race ${matches[0].world.seed}`);
    this.stats = matches.map((match) => new RaceStats(match));
    this.totals = matches.map(() => ({ arrived: 0, lifeLost: 0, walked: 0, wins: 0 }));
    matches.forEach((match, side) => {
      // A governor would give more work to whichever planner's work runs faster.
      match.setBudget(null);
      match.issue({ type: "setQuota", quota });
      const refusal = match.issue({ type: "setTuning", tuning: tunings[side] });
      if (refusal) throw new RangeError(`this level refuses that planner: ${refusal}`);
    });
  }

  get ticks(): number {
    return this.matches[0].world.tick;
  }

  tick(): void {
    const { kind } = this.matches[0].sim.level.lanes[0];
    if (this.ticks % SPAWN_INTERVAL_TICKS[kind] === 0) {
      // A creep without caution takes the shortest way whatever the planner, and a carrier plans for those around it.
      const types = CREEP_TYPES_BY_LANE_KIND[kind].filter(
        (type) => CREEPS[type].caution > 0 && !CREEPS[type].infectsWithinCells,
      );
      const creep = types[(this.ticks / SPAWN_INTERVAL_TICKS[kind]) % types.length];
      this.issue({ type: "spawn", creep, lane: 0, life: CREEPS[creep].life * CROWD_TOUGHNESS });
    }
    if (this.autoDrop && (this.ticks + 1) % DROP_INTERVAL_TICKS === 0) this.dropRandomTower();
    for (const sideStats of this.stats) sideStats.tick();
    this.scorePairs();
  }

  /** Builds on both sides or on neither. */
  build(tower: TowerType, cell: Cell): Refusal | null {
    const refusal = this.matches.map(({ sim }) => findBuildRefusal(sim, tower, cell)).find(Boolean);
    if (refusal) return refusal;
    this.issue({ type: "build", tower, cell });
    for (const sideStats of this.stats) sideStats.onDrop();
    return null;
  }

  sell(cell: Cell): void {
    this.dropped = this.dropped.filter((droppedCell) => !isSameCell(droppedCell, cell));
    this.issue({ type: "sell", cell });
  }

  /** Builds a random tower near some creep's route. The side is chosen at random, so that neither planner is targeted more. */
  private dropRandomTower(): void {
    const { random } = this;
    const pickRandom = <Item>(items: readonly Item[]): Item => items[random.nextInt(items.length)];
    const { world, sim } = pickRandom(this.matches);
    for (let attempt = 0; attempt < MAX_DROP_ATTEMPTS && world.creeps.length > 0; attempt++) {
      const creep = pickRandom(world.creeps);
      const [toX, toY] = sim.navigators[0].getWaypointPosition(pickRandom(creep.route));
      const share = random.nextFloat();
      const pickCoordinate = (from: number, to: number): number =>
        Math.floor(from + (to - from) * share) +
        random.nextInt(2 * DROP_JITTER_CELLS + 1) -
        DROP_JITTER_CELLS;
      const cell: Cell = [pickCoordinate(creep.x, toX), pickCoordinate(creep.y, toY)];
      if (this.build(pickRandom(DROPPED_TYPES), cell)) continue;
      if (this.dropped.push(cell) > MAX_DROPPED) this.sell(this.dropped[0]);
      return;
    }
  }

  private scorePairs(): void {
    for (const id of this.stats[0].results.keys()) {
      if (!this.stats[1].results.has(id)) continue;
      const results = this.stats.map((sideStats) => sideStats.results.get(id)!);
      this.finishedCount++;
      results.forEach(({ lifeLeft, walked }, side) => {
        const totals = this.totals[side];
        totals.lifeLost += 1 - lifeLeft;
        totals.arrived += Number(lifeLeft > 0);
        totals.walked += lifeLeft > 0 ? walked : 0;
        totals.wins += Number(lifeLeft - results[1 - side].lifeLeft >= DRAW_SHARE);
        this.stats[side].results.delete(id);
      });
    }
  }

  private issue(command: Command): void {
    for (const match of this.matches) match.issue(command);
  }
}
