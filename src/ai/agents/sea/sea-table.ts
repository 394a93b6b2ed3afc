import { TRAINED_GENOMES } from "../../../planners/sea/create.ts";
import type { Genome } from "../../../planners/sea/genome.ts";
import { GoalField } from "../../../planners/core/geometry/goal-field.ts";
import { Landmarks } from "../../../planners/sea/landmarks.ts";
import { addRisk, ARC_COUNT, computeRiskZones } from "../../../planners/sea/risk.ts";
import { type Hazard, type KnownHazards, type PatrolHazard, estimateTypicalDps } from "../hazards.ts";
import { CREEPS, type CreepType } from "../../../sim/content/creeps.ts";
import type { Level } from "../../../sim/world/level.ts";
import { type Pose, generatePatrolCycle } from "../../../sim/navigation/sea/patrol.ts";
import { type Sea, getSea } from "../../../sim/navigation/sea/sea.ts";

/** The longest zone reaches this far past its weapon, since a ship swings wide of its route in a turn. */
const ZONE_MARGIN = 1.08;
/** A weapon of this damage rate has the paper's risk, for a ship of caution 1. */
const DPS_PER_WEIGHT = 10;
/**
 * The paper's risk falls to 0 at a zone's edge, but a gun's damage is uniform. Zones are multiplied by this factor and
 * then scaled up, so that their risk is nearly flat.
 */
const FLATTENING_SCALE = 0.1;
/** The weight of a boat's swept area. It exceeds 1 because the boat gets an opening shot at each pass. */
const SWEEP_SHARE = 1.2;
/** The extra weight of a boat's current position. At 1, ships avoid boats by sailing into heavier fire. */
const CURRENT_POSITION_SHARE = 0.1;
/** The number of poses sampled from a patrol cycle, and of arcs on each side of the bow that a boat's guns cover. */
const POSE_SAMPLE_COUNT = 16;
const FORWARD_ARC_COUNT = 3;
const CELLS_COPIED_PER_WORK = 64;
/** For each tick of a patrol cycle. */
const SAILING_WORK = 20;

function getLevelGenome(level: Level): Genome {
  return { ...TRAINED_GENOMES.gamma, ...level.genome?.genes };
}

/** A weapon's 16 zones, in building cells. The genome gives the shape, and `rangeCells` the size. */
export function computeWeaponZones(level: Level, rangeCells: number): number[] {
  const zones = computeRiskZones(getLevelGenome(level).zones);
  return zones.map((zone) => (zone / Math.max(...zones)) * rangeCells * ZONE_MARGIN);
}

/**
 * The risk of the sea to one ship type, and the goal fields that those ships share.
 * A goal field accounts for `staticRisk`, so a ship chooses its side of an island early. Fields are discarded when a
 * tower changes, and the planners rebuild them as part of their work. Boats move too often for that, so only the search
 * accounts for their positions.
 */
export class SeaTable {
  readonly sea: Sea;
  readonly genome: Genome;
  /** By chart cell: `staticRisk` plus the risk of the boats' current positions. */
  readonly risk: Float32Array;
  private readonly staticRisk: Float32Array;
  private readonly type: CreepType;
  private readonly knownHazards: KnownHazards;
  private readonly zones: readonly number[];
  private readonly fields = new Map<number, GoalField>();
  private readonly landmarks = new Map<number, Landmarks>();
  private pendingUpdate: Generator<number, void> | null = null;

  constructor(level: Level, type: CreepType, knownHazards: KnownHazards) {
    this.sea = getSea(level);
    this.genome = getLevelGenome(level);
    this.type = type;
    this.knownHazards = knownHazards;
    this.zones = computeRiskZones(this.genome.zones).map((zone) => zone * FLATTENING_SCALE);
    this.risk = new Float32Array(this.sea.shallows.length);
    this.staticRisk = new Float32Array(this.risk.length);
    this.onTowerChanged();
  }

  onTowerChanged(): void {
    this.fields.clear();
    this.pendingUpdate = this.rebuildRisk();
  }

  onBoatsMoved(): void {
    this.pendingUpdate ??= this.updateBoatRisk();
  }

  /** Updates `risk` for about `work`, and returns the work done. A result below `work` means that `risk` is current. */
  refresh(work: number): number {
    let spentWork = 0;
    while (this.pendingUpdate && spentWork < work) {
      const { done, value } = this.pendingUpdate.next();
      if (done) this.pendingUpdate = null;
      else spentWork += value;
    }
    return spentWork;
  }

  /** The goal field and the landmarks that a ship's heuristic may use. */
  getHeuristicTables(goal: number): { field?: GoalField; landmarks?: Landmarks } {
    const { chart } = this.sea;
    if (this.genome.goalField && !this.fields.has(goal))
      this.fields.set(goal, new GoalField(chart, goal, this.staticRisk));
    const landmarks = this.landmarks.getOrInsertComputed(goal, () => new Landmarks(chart, goal));
    return { field: this.fields.get(goal), landmarks };
  }

  private *rebuildRisk(): Generator<number, void> {
    // A turret rotates to its target, so its longest zone applies in every direction.
    const uniformZones = this.zones.map(() => Math.max(...this.zones));
    this.staticRisk.set(this.sea.shallows);
    for (const hazard of this.knownHazards.getHazards())
      yield this.addHazardRisk(this.staticRisk, hazard, uniformZones, 1);
    // Over time, a boat's guns sweep the water ahead of it as it goes out, turns and comes back.
    const forwardZones = uniformZones.map((zone, arc) =>
      arc < FORWARD_ARC_COUNT || arc >= ARC_COUNT - FORWARD_ARC_COUNT ? zone : 0,
    );
    for (const patrol of this.knownHazards.getPatrols()) {
      const cyclePoses: Pose[] = [];
      for (const pose of generatePatrolCycle(this.sea, patrol.beat)) {
        cyclePoses.push(pose);
        yield SAILING_WORK;
      }
      for (let sample = 0; sample < POSE_SAMPLE_COUNT; sample++) {
        const pose = cyclePoses[Math.floor(((sample + 0.5) * cyclePoses.length) / POSE_SAMPLE_COUNT)];
        yield this.addHazardRisk(
          this.staticRisk,
          { ...patrol, ...pose },
          forwardZones,
          SWEEP_SHARE / POSE_SAMPLE_COUNT,
        );
      }
    }
    yield* this.updateBoatRisk();
  }

  private *updateBoatRisk(): Generator<number, void> {
    this.risk.set(this.staticRisk);
    yield Math.ceil(this.risk.length / CELLS_COPIED_PER_WORK);
    for (const patrol of this.knownHazards.getPatrols())
      yield this.addHazardRisk(this.risk, patrol, this.zones, CURRENT_POSITION_SHARE);
  }

  private addHazardRisk(
    risk: Float32Array,
    hazard: Hazard | PatrolHazard,
    zones: readonly number[],
    share: number,
  ): number {
    const { chart, scale } = this.sea;
    const row = CREEPS[this.type];
    const entity = {
      x: hazard.x * scale - 0.5,
      y: hazard.y * scale - 0.5,
      headingX: "beat" in hazard ? hazard.headingX : 1,
      headingY: "beat" in hazard ? hazard.headingY : 0,
      scale: (hazard.rangeCells * ZONE_MARGIN * scale) / Math.max(...zones),
      weight: (share * row.caution * estimateTypicalDps(hazard, row)) / DPS_PER_WEIGHT,
    };
    return 1 + addRisk(risk, chart, entity, zones);
  }
}
