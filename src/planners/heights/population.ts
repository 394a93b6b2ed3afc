import type { Random } from "../core/random.ts";
import { type LegEvaluator, computeSpacingTerm } from "./leg-evaluator.ts";
import type { HeightPoint } from "./problem.ts";

/** Each blocked leg costs more than any route, so fewer blocked legs always ranks higher. */
export const BLOCKED_COST = 1e9;

/** How genes decode to points: each point is its anchor plus its pair of genes times `unit`. */
export interface Encoding {
  readonly from: HeightPoint;
  readonly to: HeightPoint;
  readonly anchors: readonly HeightPoint[];
  readonly unit: HeightPoint;
  /** The number of bits in a gene. */
  readonly bits: number;
}

/** A population of routes between two fixed ends, in flat arrays. Lower fitness is better. */
export class Population {
  /** By individual, then point: x and y. */
  readonly genes: Int16Array;
  readonly geneCount: number;
  readonly fitness: Float64Array;
  private readonly legEvaluator: LegEvaluator;
  private readonly encoding: Encoding;
  /** By individual, then leg. */
  private readonly legCosts: Float64Array;
  private readonly lengths: Float64Array;

  constructor(legEvaluator: LegEvaluator, encoding: Encoding, size: number) {
    this.legEvaluator = legEvaluator;
    this.encoding = encoding;
    this.geneCount = 2 * encoding.anchors.length;
    this.genes = new Int16Array(size * this.geneCount);
    this.fitness = new Float64Array(size);
    this.lengths = new Float64Array(encoding.anchors.length + 1);
    this.legCosts = new Float64Array(size * this.lengths.length);
  }

  /** The paper's one-point crossover: the bits of `headParent` up to a random position, then those of `tailParent`. */
  crossover(child: number, headParent: number, tailParent: number, random: Random): void {
    const { genes, geneCount } = this;
    const { bits } = this.encoding;
    const cut = random.nextInt(geneCount * bits);
    const cutGene = Math.floor(cut / bits);
    const tailBits = (1 << (bits - (cut % bits))) - 1;
    for (let gene = 0; gene < geneCount; gene++) {
      const mask = gene < cutGene ? 0 : gene > cutGene || cut % bits === 0 ? -1 : tailBits;
      genes[child * geneCount + gene] =
        (genes[headParent * geneCount + gene] & ~mask) | (genes[tailParent * geneCount + gene] & mask);
    }
  }

  /**
   * A leg that `individual` shares with a parent reuses the parent's cost, so most children compute only a leg or two.
   */
  scoreIndividual(individual: number, headParent: number = -1, tailParent: number = -1): number {
    const { legEvaluator, legCosts, lengths } = this;
    const legCount = lengths.length;
    let total = 0;
    let x = this.encoding.from[0];
    let y = this.encoding.from[1];
    for (let leg = 0; leg < legCount; leg++) {
      const toX = this.decodeCoordinate(individual, leg, 0);
      const toY = this.decodeCoordinate(individual, leg, 1);
      const parent = this.hasSameLeg(individual, headParent, leg)
        ? headParent
        : this.hasSameLeg(individual, tailParent, leg)
          ? tailParent
          : -1;
      const cost =
        parent < 0
          ? Math.min(BLOCKED_COST, legEvaluator.computeLegCost(x, y, toX, toY))
          : legCosts[parent * legCount + leg];
      total += legCosts[individual * legCount + leg] = cost;
      lengths[leg] = Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
      x = toX;
      y = toY;
    }
    return (this.fitness[individual] = total + legEvaluator.weights.spacing * computeSpacingTerm(lengths));
  }

  /** The points of `individual` after `from`, and the cost of the leg that ends at each. */
  decodeLegs(individual: number): { to: HeightPoint; cost: number }[] {
    return Array.from(this.lengths, (_, leg) => ({
      to: [this.decodeCoordinate(individual, leg, 0), this.decodeCoordinate(individual, leg, 1)],
      cost: this.legCosts[individual * this.lengths.length + leg],
    }));
  }

  private decodeCoordinate(individual: number, point: number, axis: 0 | 1): number {
    const { anchors, unit, to } = this.encoding;
    if (point === anchors.length) return to[axis];
    const { field } = this.legEvaluator.problem;
    const coordinate =
      anchors[point][axis] + this.genes[individual * this.geneCount + 2 * point + axis] * unit[axis];
    return Math.max(0, Math.min((axis === 0 ? field.width : field.height) - 1, coordinate));
  }

  private hasSameLeg(individual: number, parent: number, leg: number): boolean {
    if (parent < 0) return false;
    const { genes, geneCount } = this;
    for (let gene = Math.max(0, 2 * leg - 2); gene < Math.min(geneCount, 2 * leg + 2); gene++) {
      if (genes[individual * geneCount + gene] !== genes[parent * geneCount + gene]) return false;
    }
    return true;
  }
}
