import { CREEPS } from "../sim/content/creeps.ts";
import { distance } from "../sim/navigation/geometry.ts";
import type { Point } from "../sim/world/level.ts";
import { LIMITS } from "../sim/world/limits.ts";
import type { LaneNavigator } from "../sim/navigation/lane-navigator.ts";
import { type Creep, isShip } from "../sim/world/world.ts";
import type { FireModel, Purchase } from "./purchases.ts";
import { samplePolyline } from "../sim/navigation/polyline.ts";

/** The distance between the sample points of a route. */
const STEP_CELLS = 0.7;
/** A route's weight is `exp(-LOSS_AVERSION * loss)`, where `loss` is the fraction of life that it costs. */
const LOSS_AVERSION = 16;
/** The number of propagation passes. A route may double back, so one is not enough. */
const SWEEP_COUNT = 2;
const BUCKET_CELLS = 3;
const NO_STEPS: never[] = [];

/** Steps that end in the same cell meet at one node. */
interface GraphNode {
  readonly steps: Step[];
  /** The total weight of all routes from this node to the goal. */
  weightToGoal: number;
  inflow: number;
}

interface Step {
  readonly from: Point;
  readonly to: Point;
  readonly node: GraphNode;
  readonly seconds: number;
  /** The fraction of the creep's life that the step costs. `weight` is `exp(-LOSS_AVERSION * loss)`. */
  loss: number;
  weight: number;
  /** The probability that the creep takes this step. */
  flow: number;
}

/**
 * Every route that one creep has taken in any forecast, merged where they cross. It models a creep that picks a route
 * at random, weighted strongly towards low loss. Unlike a single best route, this rewards the bot for closing one of
 * two gaps.
 */
export class RouteGraph {
  private readonly creep: Creep;
  private readonly lossRate: (fire: FireModel) => number;
  private readonly nodes = new Map<string, GraphNode>();
  private readonly steps = new Map<string, Step>();
  /** Each node comes after its successors, except in cycles. */
  private postOrder: GraphNode[] = [];
  private startNode!: GraphNode;
  private readonly inRange = new Map<FireModel, { step: Step; enters: boolean; loss: number }[]>();
  private readonly stepsByBucket = new Map<number, readonly Step[]>();

  constructor(creep: Creep, lossRate: (fire: FireModel) => number) {
    this.lossRate = lossRate;
    this.creep = creep;
  }

  /** @param navigator Supplies the extra cost of slopes. If omitted, the ground is flat. */
  addRoute(route: readonly Point[], navigator?: Pick<LaneNavigator, "computeClimbCells">): this {
    const points = samplePolyline(route, STEP_CELLS);
    const nodes = points.map(([x, y], pointIndex) => {
      const nodeKey =
        pointIndex === 0
          ? "start"
          : pointIndex === points.length - 1
            ? "goal"
            : `${Math.floor(x)} ${Math.floor(y)}`;
      return this.nodes.getOrInsert(nodeKey, { steps: [], weightToGoal: 0, inflow: 0 });
    });
    for (let pointIndex = 1, fromIndex = 0; pointIndex < points.length; pointIndex++) {
      if (nodes[pointIndex] === nodes[fromIndex]) continue;
      const [from, to] = [points[fromIndex], points[pointIndex]];
      const seconds =
        ((pointIndex - fromIndex) * STEP_CELLS + (navigator?.computeClimbCells(from, to) ?? 0)) /
        CREEPS[this.creep.type].cellsPerSecond;
      const stepKey = [
        ...from.map(Math.floor),
        ...to.map((coordinate) => Math.floor(2 * coordinate)),
        fromIndex === 0,
      ].join();
      if (!this.steps.has(stepKey)) {
        this.steps.set(stepKey, { from, to, node: nodes[pointIndex], seconds, loss: 0, weight: 1, flow: 0 });
        nodes[fromIndex].steps.push(this.steps.get(stepKey)!);
      }
      fromIndex = pointIndex;
    }
    this.startNode = nodes[0];
    this.postOrder = [];
    const visited = new Set<GraphNode>();
    const visitNode = (node: GraphNode): void => {
      visited.add(node);
      for (const step of node.steps) if (!visited.has(step.node)) visitNode(step.node);
      this.postOrder.push(node);
    };
    visitNode(this.startNode);
    this.inRange.clear();
    this.stepsByBucket.clear();
    return this;
  }

  /** Removes the damage of all towers. */
  reset(): void {
    for (const step of this.steps.values()) [step.loss, step.weight] = [0, 1];
  }

  /** Adds a purchase's damage to the steps in its range. A `sign` of -1 removes it again. */
  applyPurchase({ before, after }: Pick<Purchase, "before" | "after">, sign: 1 | -1 = 1): void {
    for (const [fire, direction] of [
      [before, -sign],
      [after, sign],
    ] as const) {
      for (const { step, loss } of this.findStepsInRange(fire))
        step.weight = Math.exp(-LOSS_AVERSION * (step.loss += direction * loss));
    }
  }

  /** Approximately the fraction of its life that the creep loses on the safer routes. */
  computeLoss(): number {
    for (const node of this.postOrder) node.weightToGoal = Number(node.steps.length === 0);
    for (let sweep = 0; sweep < SWEEP_COUNT; sweep++) {
      for (const node of this.postOrder) {
        let sum = 0;
        for (const step of node.steps) sum += step.weight * step.node.weightToGoal;
        if (node.steps.length > 0) node.weightToGoal = sum / node.steps.length;
      }
    }
    return -Math.log(this.startNode.weightToGoal + Number.MIN_VALUE) / LOSS_AVERSION;
  }

  /** Computes each step's `flow`, which `estimateGain` reads. Returns `computeLoss()`. */
  updateFlows(): number {
    const loss = this.computeLoss();
    for (const node of this.postOrder) node.inflow = Number(node === this.startNode);
    for (const step of this.steps.values()) step.flow = 0;
    for (let sweep = 0; sweep < SWEEP_COUNT; sweep++) {
      for (const node of this.postOrder.toReversed()) {
        const inflowPerWeight = node.inflow / (node.steps.length * node.weightToGoal || Infinity);
        node.inflow = 0;
        for (const step of node.steps) {
          const flow = inflowPerWeight * step.weight * step.node.weightToGoal;
          step.flow += flow;
          step.node.inflow += flow;
        }
      }
    }
    return loss;
  }

  /**
   * A fast estimate of what a purchase would add to `computeLoss()`, assuming that every route through its range takes
   * equal damage.
   */
  estimateGain({ before, after }: Purchase): number {
    let [flowShare, meanLoss] = [0, 0];
    for (const { step, enters, loss } of this.findStepsInRange(after)) {
      if (enters) flowShare += step.flow;
      meanLoss += step.flow * loss;
    }
    for (const { step, loss } of this.findStepsInRange(before)) meanLoss -= step.flow * loss;
    flowShare = Math.min(1, flowShare);
    return flowShare > 0
      ? -Math.log(1 - flowShare + flowShare * Math.exp((-LOSS_AVERSION * meanLoss) / flowShare)) /
          LOSS_AVERSION
      : 0;
  }

  private findStepsInRange(
    fire: FireModel | undefined,
  ): NonNullable<ReturnType<RouteGraph["inRange"]["get"]>> {
    const { creep } = this;
    if (!fire || (fire.targetsShipsOnly && !isShip(creep))) return [];
    let entries = this.inRange.get(fire);
    if (!entries) {
      const nearbySteps = this.findStepsNear(fire);
      if (nearbySteps.length === 0) return NO_STEPS;
      const rate = this.lossRate(fire);
      const isInRange = (point: Point): boolean =>
        distance(point[0] - fire.x, point[1] - fire.y) < fire.rangeCells;
      this.inRange.set(fire, (entries = []));
      for (const step of nearbySteps) {
        if (isInRange(step.to))
          entries.push({ step, enters: !isInRange(step.from), loss: rate * step.seconds });
      }
    }
    return entries;
  }

  /** A superset of the steps in range, cached per bucket of the field and `Math.ceil(rangeCells)`. */
  private findStepsNear({ x, y, rangeCells }: FireModel): readonly Step[] {
    const [column, row, range] = [
      Math.floor(x / BUCKET_CELLS),
      Math.floor(y / BUCKET_CELLS),
      Math.ceil(rangeCells),
    ];
    const key = (range * LIMITS.sideCells + row) * LIMITS.sideCells + column;
    return this.stepsByBucket.getOrInsertComputed(key, () => {
      const isNear = (coordinate: number, bucketIndex: number): boolean =>
        Math.abs(coordinate - (bucketIndex + 0.5) * BUCKET_CELLS) <= range + BUCKET_CELLS / 2;
      return [...this.steps.values()].filter(({ to }) => isNear(to[0], column) && isNear(to[1], row));
    });
  }
}
