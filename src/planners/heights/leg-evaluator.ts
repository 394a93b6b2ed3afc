import { interpolateHeight } from "../core/geometry/heightfield.ts";
import { assertFiniteHeights } from "./checks.ts";
import { computePointDistance } from "./legs.ts";
import { DEFAULT_WEIGHTS, type HeightProblem, type HeightPoint, type FitnessTerms } from "./problem.ts";

/** With fewer samples, a GA evolves legs that cross peaks between the samples. */
export const STEPS_PER_PIXEL = 4;

const LEG_WORK = 4;
const SAMPLE_WORK = 0.5;
const ENEMY_WORK = 0.4;
const CLEAR_TEST_WORK = 7;

/** The spacing term of the first `count` of `lengths`: the sum of their absolute deviations from the mean. */
export function computeSpacingTerm(lengths: ArrayLike<number>, count: number = lengths.length): number {
  let mean = 0;
  for (let leg = 0; leg < count; leg++) mean += lengths[leg] / count;
  let total = 0;
  for (let leg = 0; leg < count; leg++) total += Math.abs(lengths[leg] - mean);
  return total;
}

/** Computes leg costs for a planner, and counts the work and the height samples. */
export class LegEvaluator {
  readonly problem: HeightProblem;
  /** `problem.weights` with the defaults filled in, as of the last `readWeights`. */
  weights: FitnessTerms = DEFAULT_WEIGHTS;
  sampleCount = 0;
  private work = 0;

  constructor(problem: HeightProblem) {
    this.problem = problem;
    this.readWeights();
  }

  /** Updates `weights` from the problem, and returns whether any has changed. */
  readWeights(): boolean {
    const previous = this.weights;
    const weights = (this.weights = { ...DEFAULT_WEIGHTS, ...this.problem.weights });
    return (Object.keys(weights) as (keyof FitnessTerms)[]).some((term) => weights[term] !== previous[term]);
  }

  /** Returns the work done since the last call, plus `extraWork`. */
  takeWork(extraWork: number): number {
    const work = Math.ceil(this.work + extraWork);
    this.work = 0;
    return work;
  }

  sampleHeight(x: number, y: number): number {
    this.sampleCount++;
    this.work += SAMPLE_WORK;
    return interpolateHeight(this.problem.field, x, y);
  }

  isClear(x: number, y: number, toX: number, toY: number): boolean {
    if (!this.problem.isClear) return true;
    this.work += CLEAR_TEST_WORK;
    return this.problem.isClear(x, y, toX, toY);
  }

  /** The weighted sum of the `distance`, `climb` and `enemies` terms of one leg. Infinity if the leg is not clear. */
  computeLegCost(
    x: number,
    y: number,
    toX: number,
    toY: number,
    stepsPerPixel: number = STEPS_PER_PIXEL,
  ): number {
    if (!this.isClear(x, y, toX, toY)) return Infinity;
    const { weights } = this;
    const dx = toX - x;
    const dy = toY - y;
    const length = Math.sqrt(dx * dx + dy * dy);
    this.work += LEG_WORK;
    return (
      weights.distance * length +
      weights.climb * this.computeClimb(x, y, dx, dy, Math.ceil(stepsPerPixel * length)) +
      weights.enemies * this.computeExposure(x, y, dx, dy, length)
    );
  }

  computeRouteCost(points: readonly HeightPoint[], stepsPerPixel?: number): number {
    return points
      .slice(1)
      .reduce((sum, to, leg) => sum + this.computeLegCost(...points[leg], ...to, stepsPerPixel), 0);
  }

  computeTerms(points: readonly HeightPoint[]): FitnessTerms {
    const lengths = points.slice(1).map((to, leg) => computePointDistance(points[leg], to));
    const terms = { spacing: computeSpacingTerm(lengths), enemies: 0, distance: 0, climb: 0 };
    lengths.forEach((length, leg) => {
      const [[x, y], [toX, toY]] = [points[leg], points[leg + 1]];
      terms.enemies += this.computeExposure(x, y, toX - x, toY - y, length);
      terms.distance += length;
      terms.climb += this.computeClimb(x, y, toX - x, toY - y, Math.ceil(STEPS_PER_PIXEL * length));
    });
    return terms;
  }

  private computeClimb(x: number, y: number, dx: number, dy: number, stepCount: number): number {
    const { field } = this.problem;
    let total = 0;
    let previousHeight = interpolateHeight(field, x, y);
    for (let step = 1; step <= stepCount; step++) {
      const fraction = step / stepCount;
      const height = interpolateHeight(field, x + dx * fraction, y + dy * fraction);
      total += Math.abs(height - previousHeight);
      previousHeight = height;
    }
    // `checkProblem` scans each `heights` array only once, so it misses a later write to it.
    if (!Number.isFinite(total)) assertFiniteHeights(field);
    this.sampleCount += stepCount + 1;
    this.work += (stepCount + 1) * SAMPLE_WORK;
    return total;
  }

  private computeExposure(x: number, y: number, dx: number, dy: number, length: number): number {
    const { enemies } = this.problem;
    if (!enemies || length === 0) return 0;
    const headingX = dx / length;
    const headingY = dy / length;
    let total = 0;
    for (const enemy of enemies) {
      const lateralOffset = (enemy.x - x) * headingY - (enemy.y - y) * headingX;
      if (Math.abs(lateralOffset) >= enemy.radius) continue;
      const forwardOffset = (enemy.x - x) * headingX + (enemy.y - y) * headingY;
      const halfChord = Math.sqrt(enemy.radius * enemy.radius - lateralOffset * lateralOffset);
      total +=
        enemy.weight *
        Math.max(0, Math.min(length, forwardOffset + halfChord) - Math.max(0, forwardOffset - halfChord));
    }
    this.work += enemies.length * ENEMY_WORK;
    return total;
  }
}
