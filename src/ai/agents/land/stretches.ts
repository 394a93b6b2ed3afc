import { type Hazard, TYPICAL_BEAM_RAMP } from "../hazards.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import type { Segment } from "../../../sim/navigation/geometry.ts";
import { LIMITS } from "../../../sim/world/limits.ts";
import { computeChilledSpeed } from "../../../sim/combat/formulas.ts";

/**
 * A stretch is a part of a leg along which the same hazards are in range. These are its fields.
 * Hot code copies them into constants of its own module, which V8 folds as it cannot fold imports.
 */
export const STRETCH = {
  LENGTH: 0,
  PIERCE_DPS: 1,
  BLAST_DPS: 2,
  OPENING_PIERCE: 3,
  OPENING_BLAST: 4,
  CHILL: 5,
  CHILL_SECONDS: 6,
  POISON_DPS: 7,
  POISON_SECONDS: 8,
  BEAM_DPS: 9,
  SIZE: 10,
} as const;

const { LENGTH, PIERCE_DPS, BLAST_DPS, OPENING_PIERCE, OPENING_BLAST, BEAM_DPS } = STRETCH;
const { CHILL, CHILL_SECONDS, POISON_DPS, POISON_SECONDS, SIZE: STRETCH_SIZE } = STRETCH;
const CREEP_ROWS = CREEP_TYPES_BY_LANE_KIND.land.map((type) => CREEPS[type]);

/** Grid-aligned legs often just touch a range. Rounding must not turn that into an opening shot. */
const TANGENT_EPSILON = 1e-9;
/** Work to test a hazard against a leg, to add one to a stretch, and to start a stretch or a leg. */
const TEST_WORK = 0.5;
const ADD_WORK = 0.5;
const STRETCH_WORK = 6;
const LEG_WORK = 6;

// Scratch for `trace`: the hazards that the leg passes through, and how far along it enters and leaves each.
const crossedHazards = new Uint16Array(LIMITS.towers);
const entryDistances = new Float64Array(LIMITS.towers);
const exitDistances = new Float64Array(LIMITS.towers);

/**
 * The stretches of many legs, packed in one array. Cutting a leg exactly where it enters and leaves
 * each range takes far fewer entries than even samples, and has no sampling error to exploit.
 */
export class Stretches {
  /** Replaced when it grows. */
  pool: Float64Array;
  /** By leg: where its stretches begin and end in `pool`. */
  readonly begin: Uint32Array;
  readonly end: Uint32Array;
  /** By leg. Infinity for a blocked one. */
  readonly lengths: Float64Array;
  /**
   * By creep type, then leg: its damage as if nothing lingered from one leg to the next and no shield
   * took any. This is the additive estimate.
   */
  readonly damages: Float64Array;
  readonly legCount: number;
  /** By leg: the end offset of its reserved range in `pool`. */
  private readonly capacityEnd: Uint32Array;
  private usedLength = 0;

  constructor(legCount: number) {
    this.pool = new Float64Array(legCount * 4 * STRETCH_SIZE);
    this.begin = new Uint32Array(legCount);
    this.end = new Uint32Array(legCount);
    this.capacityEnd = new Uint32Array(legCount);
    this.lengths = new Float64Array(legCount);
    this.damages = new Float64Array(legCount * CREEP_ROWS.length);
    this.legCount = legCount;
  }

  getStretchCount(leg: number): number {
    return (this.end[leg] - this.begin[leg]) / STRETCH_SIZE;
  }

  isBlocked(leg: number): boolean {
    return this.lengths[leg] === Infinity;
  }

  block(leg: number): void {
    this.end[leg] = this.begin[leg];
    this.lengths[leg] = Infinity;
  }

  /** Cuts an open leg into stretches, and returns the work done. */
  trace(leg: number, segment: Segment, hazards: readonly Hazard[]): number {
    const crossingCount = findCrossings(segment, hazards);
    this.reserve(leg, (2 * crossingCount + 1) * STRETCH_SIZE);
    const { pool } = this;
    let offset = this.begin[leg];
    for (let from = 0; from < segment.length; offset += STRETCH_SIZE) {
      for (let field = 0; field < STRETCH_SIZE; field++) pool[offset + field] = 0;
      let to = segment.length;
      for (let i = 0; i < crossingCount; i++) {
        if (entryDistances[i] > from) to = Math.min(to, entryDistances[i]);
        else if (exitDistances[i] > from) {
          to = Math.min(to, exitDistances[i]);
          addHazard(pool, offset, hazards[crossedHazards[i]], entryDistances[i] === from);
        }
      }
      pool[offset + LENGTH] = to - from;
      from = to;
    }
    this.end[leg] = offset;
    this.lengths[leg] = segment.length;
    this.estimateDamages(leg);
    const work =
      hazards.length * TEST_WORK + this.getStretchCount(leg) * (STRETCH_WORK + crossingCount * ADD_WORK);
    return LEG_WORK + Math.ceil(work);
  }

  private estimateDamages(leg: number): void {
    const { pool } = this;
    for (let type = 0; type < CREEP_ROWS.length; type++) {
      const { takes, cellsPerSecond } = CREEP_ROWS[type];
      let damage = 0;
      for (let offset = this.begin[leg]; offset < this.end[leg]; offset += STRETCH_SIZE) {
        const seconds =
          pool[offset + LENGTH] / computeChilledSpeed(cellsPerSecond, pool[offset + CHILL], takes.chill);
        damage +=
          (pool[offset + PIERCE_DPS] * seconds + pool[offset + OPENING_PIERCE]) * takes.pierce +
          (pool[offset + BLAST_DPS] * seconds + pool[offset + OPENING_BLAST]) * takes.blast +
          (pool[offset + POISON_DPS] * takes.poison +
            pool[offset + BEAM_DPS] * TYPICAL_BEAM_RAMP * takes.beam) *
            seconds;
      }
      this.damages[type * this.legCount + leg] = damage;
    }
  }

  /**
   * Moves `leg` to the end of `pool` if `size` exceeds its capacity. Capacity at least doubles, so the waste stays
   * bounded.
   */
  private reserve(leg: number, size: number): void {
    const capacity = this.capacityEnd[leg] - this.begin[leg];
    if (size <= capacity) return;
    this.begin[leg] = this.usedLength;
    this.capacityEnd[leg] = this.usedLength += Math.max(size, 2 * capacity);
    if (this.usedLength <= this.pool.length) return;
    const newPool = new Float64Array(2 * this.usedLength);
    newPool.set(this.pool);
    this.pool = newPool;
  }
}

function findCrossings({ x, y, dx, dy, length }: Segment, hazards: readonly Hazard[]): number {
  const headingX = dx / length;
  const headingY = dy / length;
  let crossingCount = 0;
  for (let index = 0; index < hazards.length; index++) {
    const hazard = hazards[index];
    const lateralDistance = (hazard.x - x) * headingY - (hazard.y - y) * headingX;
    const halfChordSquared = hazard.rangeCells * hazard.rangeCells - lateralDistance * lateralDistance;
    if (!(halfChordSquared > TANGENT_EPSILON)) continue;
    const axialDistance = (hazard.x - x) * headingX + (hazard.y - y) * headingY;
    const halfChord = Math.sqrt(halfChordSquared);
    if (axialDistance + halfChord <= 0 || axialDistance - halfChord >= length) continue;
    crossedHazards[crossingCount] = index;
    entryDistances[crossingCount] = axialDistance - halfChord;
    exitDistances[crossingCount++] = axialDistance + halfChord;
  }
  return crossingCount;
}

function addHazard(pool: Float64Array, offset: number, hazard: Hazard, isEntering: boolean): void {
  pool[offset + PIERCE_DPS] += hazard.pierceDps;
  pool[offset + BLAST_DPS] += hazard.blastDps;
  pool[offset + BEAM_DPS] += hazard.beamDps;
  if (isEntering) {
    pool[offset + OPENING_PIERCE] += hazard.openingPierce;
    pool[offset + OPENING_BLAST] += hazard.openingBlast;
  }
  if (hazard.chill > pool[offset + CHILL]) {
    pool[offset + CHILL] = hazard.chill;
    pool[offset + CHILL_SECONDS] = hazard.lingerSeconds;
  }
  if (hazard.poisonDps > pool[offset + POISON_DPS]) {
    pool[offset + POISON_DPS] = hazard.poisonDps;
    pool[offset + POISON_SECONDS] = hazard.lingerSeconds;
  }
}
