import type { LaneProblem, LegEstimate, LegWalk, Route } from "../../../planners/lanes/problem.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../../sim/content/creeps.ts";
import { Segment } from "../../../sim/navigation/geometry.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { DamagePredictor, STATE } from "./damage-predictor.ts";
import type { LaneTable } from "./lane-table.ts";
import { Stretches } from "./stretches.ts";

const { LIFE, WALKED, SHIELD, SIZE: STATE_SIZE } = STATE;

/** Each blocked leg costs more fitness than any overkill, so fewer blocked legs always ranks higher. */
export const BLOCKED_PENALTY = 1e12;
/** Among fatal routes of equal overkill, this ranks the shorter one higher. */
const FATAL_COST_PER_CELL = 1e-6;
/** Work to check that a first leg is clear of obstacles. */
const CLEAR_CHECK_WORK = 10;

const segment = new Segment();

/**
 * One creep's routing as a `LaneProblem`, from its position, life and effects at the last snapshot. Legs to `firstLine`
 * are in `firstLegs`, and all later legs in the shared `table`.
 */
export class CreepProblem implements LaneProblem, LegEstimate, LegWalk {
  readonly lineSizes: Uint16Array;
  readonly stateSize = STATE_SIZE;
  readonly estimate: LegEstimate = this;
  readonly walk: LegWalk = this;
  readonly caution: number;
  firstLine = 0;
  legWork = 0;
  life = 0;
  walked = 0;

  private readonly table: LaneTable;
  private readonly creep: Creep;
  private readonly typeIndex: number;
  private readonly predictor: DamagePredictor;
  private readonly firstLegs: Stretches;
  /** Two states: the creep at the snapshot, then the creep at the end of the last route scored. */
  private readonly states = new Float64Array(2 * STATE_SIZE);
  private x = 0;
  private y = 0;

  constructor(table: LaneTable, creep: Creep) {
    this.table = table;
    this.creep = creep;
    this.lineSizes = table.lattice.lineSizes;
    this.caution = CREEPS[creep.type].caution;
    this.typeIndex = CREEP_TYPES_BY_LANE_KIND.land.indexOf(creep.type);
    this.predictor = new DamagePredictor(creep);
    this.firstLegs = new Stretches(table.lattice.maxLineSize);
  }

  /** Life and distance at the end of the last route scored. */
  get lifeAtGoal(): number {
    return this.states[STATE_SIZE + LIFE];
  }

  get distanceAtGoal(): number {
    return this.states[STATE_SIZE + WALKED];
  }

  /**
   * Captures the creep's current state, and sets `firstLine` to the line of its next waypoint. Returns the work done.
   */
  takeSnapshot(): number {
    const { creep, table, firstLegs } = this;
    const { lattice } = table;
    DamagePredictor.captureState(creep, this.states);
    this.life = creep.life;
    this.walked = creep.walked;
    this.firstLine = lattice.lineByWaypoint[creep.route[0]];
    this.legWork = table.legWork;
    this.x = creep.x;
    this.y = creep.y;

    let work = 0;
    for (let gene = 0; gene < lattice.getLineSize(this.firstLine); gene++) {
      const waypoint = lattice.firstWaypoint[this.firstLine] + gene;
      segment.set(creep.x, creep.y, lattice.x[waypoint], lattice.y[waypoint]);
      work += CLEAR_CHECK_WORK;
      // The creep's current leg counts as open, even if rounding makes the obstacle test fail.
      if (waypoint === creep.route[0] || table.navigator.isClear(segment)) {
        work += firstLegs.trace(gene, segment, table.hazards);
      } else firstLegs.block(gene);
    }
    return work;
  }

  /** Whether the creep has moved since the snapshot. */
  get isStale(): boolean {
    return this.x !== this.creep.x || this.y !== this.creep.y;
  }

  /** @param lives Receives the life that the creep would have at each line. */
  fitness(route: Route, lives?: Float64Array): number {
    const { states } = this;
    const lineCount = this.lineSizes.length;
    let blockedCount = 0;
    let source = 0;
    for (let line = this.firstLine, from = 0; line <= lineCount; line++) {
      const to = line === lineCount ? 0 : route[line];
      const stretches = this.getStretches(line);
      const leg = this.getLegIndex(line, from, to);
      if (stretches.isBlocked(leg)) blockedCount++;
      else {
        this.predictor.simulateLeg(states, source, STATE_SIZE, stretches, leg);
        source = STATE_SIZE;
      }
      if (lives) lives[line] = states[source + LIFE];
      from = to;
    }
    return blockedCount > 0 ? -blockedCount * BLOCKED_PENALTY : this.outlook(states, STATE_SIZE, 0, 0);
  }

  /**
   * Equation 3 of the paper, life ÷ distance, with two changes. The distance already walked counts, so a creep's
   * ranking of routes does not change as it moves. A fatal route scores its overkill, which is below any survivable
   * route.
   */
  outlook(states: Float64Array, offset: number, damageAhead: number, lengthAhead: number): number {
    const life = states[offset + LIFE] - Math.max(0, damageAhead - states[offset + SHIELD]);
    const distance = states[offset + WALKED] + lengthAhead;
    if (this.caution === 0) return this.creep.fullLife / distance;
    if (life <= 0) return life - distance * FATAL_COST_PER_CELL;
    let fitness = life / distance;
    for (let power = 1; power < this.caution; power++) fitness *= life / this.creep.fullLife;
    return fitness;
  }

  begin(states: Float64Array, offset: number): void {
    for (let field = 0; field < STATE_SIZE; field++) states[offset + field] = this.states[field];
  }

  step(states: Float64Array, source: number, target: number, line: number, from: number, to: number): void {
    this.predictor.simulateLeg(
      states,
      source,
      target,
      this.getStretches(line),
      this.getLegIndex(line, from, to),
    );
  }

  length(line: number, from: number, to: number): number {
    return this.getStretches(line).lengths[this.getLegIndex(line, from, to)];
  }

  damage(line: number, from: number, to: number): number {
    const { damages, legCount } = this.getStretches(line);
    return damages[this.typeIndex * legCount + this.getLegIndex(line, from, to)];
  }

  leastDamage(line: number, from: number, to: number): number {
    return this.predictor.computeMinDamage(this.getStretches(line), this.getLegIndex(line, from, to));
  }

  private getStretches(line: number): Stretches {
    return line === this.firstLine ? this.firstLegs : this.table.stretches;
  }

  private getLegIndex(line: number, from: number, to: number): number {
    const { lattice } = this.table;
    return line === this.firstLine ? to : lattice.firstLeg[line] + from * lattice.getLineSize(line) + to;
  }
}
