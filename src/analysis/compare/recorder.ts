// Records snapshots, so that any tick of a game can be shown without simulating. A `Recording` is plain data, which a
// worker can post.
import { bisector } from "d3-array";
import { CREEP_TYPES, type CreepType } from "../../sim/content/creeps.ts";
import type { Point } from "../../sim/world/level.ts";
import type { Creep, Outcome, Tower, Vessel } from "../../sim/world/world.ts";
import type { Match } from "../../match/loop/match.ts";

const SNAPSHOT_EVERY_TICKS = 6;
/** The numbers that a snapshot holds for each creep: id, type, x, y, share of life, route. */
const CREEP_FIELDS = 6;
/**
 * Above this `valueCount` (12 MB), every second snapshot is dropped, so a long or crowded game only loses resolution.
 */
const MAX_VALUE_COUNT = 3_000_000;
/** The size charged for a snapshot, in addition to `creeps.length`. */
const SNAPSHOT_OVERHEAD = 100;

export type ShownTower = Pick<Tower, "type" | "cell" | "level" | "isAlternative" | "sold">;

interface Snapshot {
  readonly tick: number;
  /** Set at a stage's end, where one game may wait long for the other. Such a snapshot is never dropped. */
  readonly isPinned: boolean;
  /** Consecutive snapshots share this array while no tower changes. */
  readonly towers: readonly ShownTower[];
  /** `tower` is the index of the boat's tower. */
  readonly boats: readonly (Pick<Vessel, "x" | "y" | "headingX" | "headingY"> & { readonly tower: number })[];
  readonly creeps: Float32Array;
}

const SERIES = ["lives", "gold", "creeps", "planningMs", "budgetMs", "work"] as const;
type SeriesName = (typeof SERIES)[number];

export interface Recording {
  readonly outcome: Outcome;
  readonly ticks: number;
  readonly rollouts: number;
  /** At index `t`: the state after `t` ticks, or the cost of the last of those ticks. */
  readonly series: Readonly<Record<SeriesName, Float32Array>>;
  readonly snapshots: readonly Snapshot[];
  /** The distinct routes that `snapshots` refer to by index. */
  readonly routes: readonly (readonly Point[])[];
}

export class Recorder {
  private readonly match: Match;
  private readonly maxValueCount: number;
  private readonly series = Object.fromEntries(SERIES.map((name) => [name, [] as number[]]));
  private readonly routes: Point[][] = [];
  private readonly routeIndices = new Map<string, number>();
  private snapshots: Snapshot[] = [];
  private intervalTicks = SNAPSHOT_EVERY_TICKS;
  private valueCount = 0;
  private towersKey = "";

  constructor(match: Match, maxValueCount: number = MAX_VALUE_COUNT) {
    this.match = match;
    this.maxValueCount = maxValueCount;
  }

  /** Call it before the first tick, and after each. */
  record(isPinned: boolean): void {
    const { world, meter } = this.match;
    const { planningMs, budgetMs, work, drops } = meter.takeStats();
    const values = {
      lives: world.lives,
      gold: world.gold,
      creeps: world.creeps.length,
      planningMs,
      budgetMs,
      work,
    };
    for (const name of SERIES) this.series[name].push(values[name]);
    if (!isPinned && drops === 0 && world.tick % this.intervalTicks > 0) return;
    this.snapshots.push(this.createSnapshot(isPinned));
    this.valueCount += getSnapshotSize(this.snapshots.at(-1)!);
    if (this.valueCount <= this.maxValueCount) return;
    this.intervalTicks *= 2;
    this.snapshots = this.snapshots.filter(
      (snapshot) => snapshot.isPinned || snapshot.tick % this.intervalTicks === 0,
    );
    this.valueCount = this.snapshots.reduce((sum, snapshot) => sum + getSnapshotSize(snapshot), 0);
  }

  toRecording(): Recording {
    const { world } = this.match;
    const series = Object.fromEntries(SERIES.map((name) => [name, Float32Array.from(this.series[name])]));
    const { snapshots, routes } = this;
    return {
      outcome: world.outcome,
      ticks: world.tick,
      rollouts: this.match.recorder.rollouts,
      series: series as Recording["series"],
      snapshots,
      routes,
    };
  }

  private createSnapshot(isPinned: boolean): Snapshot {
    const { world } = this.match;
    const creeps = new Float32Array(CREEP_FIELDS * world.creeps.length);
    world.creeps.forEach((creep, creepIndex) => {
      const { id, type, x, y, life, fullLife } = creep;
      creeps.set(
        [id, CREEP_TYPES.indexOf(type), x, y, life / fullLife, this.internRoute(creep)],
        CREEP_FIELDS * creepIndex,
      );
    });
    const boats = world.towers.flatMap(({ boat }, tower) =>
      boat ? { tower, x: boat.x, y: boat.y, headingX: boat.headingX, headingY: boat.headingY } : [],
    );
    return { tick: world.tick, isPinned, towers: this.snapshotTowers(), boats, creeps };
  }

  private snapshotTowers(): readonly ShownTower[] {
    const towers = this.match.world.towers.map(({ type, cell, level, isAlternative, sold }) => ({
      type,
      cell,
      level,
      isAlternative,
      sold,
    }));
    const [previousKey, key] = [this.towersKey, JSON.stringify(towers)];
    this.towersKey = key;
    return key === previousKey ? this.snapshots.at(-1)!.towers : towers;
  }

  private internRoute({ lane, route }: Creep): number {
    const key = `${lane} ${route}`;
    if (!this.routeIndices.has(key)) {
      this.routeIndices.set(key, this.routes.length);
      this.routes.push(
        route.map((waypoint) => this.match.sim.navigators[lane].getWaypointPosition(waypoint)),
      );
    }
    return this.routeIndices.get(key)!;
  }
}

function getSnapshotSize({ isPinned, creeps }: Snapshot): number {
  return isPinned ? 0 : SNAPSHOT_OVERHEAD + creeps.length;
}

interface ShownCreep {
  readonly type: CreepType;
  readonly x: number;
  readonly y: number;
  readonly lifeShare: number;
  /** The points ahead of it. Creeps on the same route share the array. */
  readonly route: readonly Point[];
}

export interface FieldState extends Pick<Snapshot, "towers" | "boats"> {
  readonly creeps: readonly ShownCreep[];
}

/** The field at `tick`, with creep positions interpolated between the adjacent snapshots. */
export function interpolateField({ snapshots, routes }: Recording, tick: number): FieldState {
  const index = bisector((snapshot: Snapshot) => snapshot.tick).right(snapshots, tick) - 1;
  const [before, after] = [snapshots[index], snapshots[index + 1] ?? snapshots[index]];
  const blend = (tick - before.tick) / (after.tick - before.tick || 1);
  const creeps: ShownCreep[] = [];
  // Both lists are in order of id.
  for (let offset = 0, afterOffset = 0; offset < before.creeps.length; offset += CREEP_FIELDS) {
    const [id, type, x, y, lifeShare, route] = before.creeps.subarray(offset, offset + CREEP_FIELDS);
    while (after.creeps[afterOffset] < id) afterOffset += CREEP_FIELDS;
    const [toX, toY] =
      after.creeps[afterOffset] === id ? after.creeps.subarray(afterOffset + 2, afterOffset + 4) : [x, y];
    creeps.push({
      type: CREEP_TYPES[type],
      x: x + blend * (toX - x),
      y: y + blend * (toY - y),
      lifeShare,
      route: routes[route],
    });
  }
  return { towers: before.towers, boats: before.boats, creeps };
}
