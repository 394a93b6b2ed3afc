import type { LaneProblem, Route } from "../lanes/problem.ts";
import type { LaneSearch } from "../lanes/search.ts";
import { ViralPlanner } from "../lanes/viral.ts";
import { computeDistance } from "../core/geometry/segment.ts";
import { SCORES_PER_STEP } from "./budget.ts";
import type { Bends } from "./leg-search.ts";
import type { EvolutionRound } from "./round.ts";
import { findOpenCellNear, type Section, type RoutePoint } from "./section.ts";
import type { Steps } from "./slices.ts";
import type { TailPoints } from "./waypoint.ts";

const MIN_LINES = 1;
const MAX_LINES = 4;
const WAYPOINTS_PER_SIDE = 4;
/** The gene that leaves the route unchanged on its line. */
const CENTRE_GENE = WAYPOINTS_PER_SIDE;
/** A lane's maximum width on each side, as a fraction of its length. */
const MAX_WIDTH_FRACTION = 0.5;
/** Rounds are short, so that the next round can build a new lane along this round's result. */
const MAX_GENERATIONS = 3;

/** Creates the planner that searches a lane. The benchmark substitutes baselines. */
export type LanePlannerFactory = (problem: LaneProblem, seed: number) => LaneSearch;

export const createViralPlanner: LanePlannerFactory = (problem, seed) =>
  new ViralPlanner(problem, { seed, patience: 1 });

/** Builds a lane along `section`, and evolves a route through it with the planner from `createPlanner`. */
export function* evolveLane(
  round: EvolutionRound,
  section: Section,
  createPlanner: LanePlannerFactory,
): Steps {
  const lane = new SectionLane(round, section);
  const planner = createPlanner(lane, round.random.nextInt(1 << 30));
  planner.notify({
    hints: [CENTRE_GENE, CENTRE_GENE - 1, CENTRE_GENE + 1].map((gene) => lane.lineSizes.map(() => gene)),
  });
  while (planner.status === "searching" && planner.generations < MAX_GENERATIONS) {
    yield;
    yield* lane.prepareStep();
    const work = planner.step();
    round.context.terrain.budget.work += work;
  }
}

/**
 * A lane whose lines cross a section of a route, so it follows the route's bends. The middle waypoint of each line lies
 * on the route. A leg that cannot be straight is routed around obstacles.
 */
class SectionLane implements LaneProblem {
  readonly lineSizes: number[];
  /** 0, because legs and scores add their own work to `budget`. */
  readonly legWork = 0;
  private readonly round: EvolutionRound;
  private readonly section: Section;
  private readonly routePoints: RoutePoint[] = [];
  /** By line and gene: a cell, or -1 where there is no open one. */
  private readonly waypoints: number[][] = [];
  /** A cache, keyed by the leg's two end cells. */
  private readonly legs = new Map<number, Bends>();
  /** A cache, keyed by genes. The planner often breeds duplicates, and `score` may be expensive. */
  private readonly fitnesses = new Map<number, number>();
  /** One for each route that the planner's next step may score. */
  private readonly tails: (TailPoints | null)[] = [];

  constructor(round: EvolutionRound, section: Section) {
    const { random } = round;
    const { terrain } = round.context;
    this.round = round;
    this.section = section;
    const lineCount = MIN_LINES + random.nextInt(MAX_LINES - MIN_LINES + 1);
    const lineSpacing = section.length / (lineCount + 1);
    const widthCells = MAX_WIDTH_FRACTION * section.length * random.nextFloat() * random.nextFloat();
    const spacing = Math.max(1, widthCells / WAYPOINTS_PER_SIDE);
    for (let line = 0; line < lineCount; line++) {
      const offset = (line + 0.5 + random.nextFloat()) * lineSpacing;
      const [behind, routePoint, ahead] = [-0.5, 0, 0.5].map((fraction) =>
        section.getPointAt(offset + fraction * lineSpacing),
      );
      const scale = spacing / (computeDistance(ahead.x - behind.x, ahead.y - behind.y) || 1);
      const [normalX, normalY] = [(behind.y - ahead.y) * scale, (ahead.x - behind.x) * scale];
      this.routePoints.push(routePoint);
      this.waypoints.push(
        Array.from({ length: 2 * WAYPOINTS_PER_SIDE + 1 }, (_, gene) =>
          findOpenCellNear(
            terrain,
            routePoint.x + (gene - CENTRE_GENE) * normalX,
            routePoint.y + (gene - CENTRE_GENE) * normalY,
          ),
        ),
      );
    }
    this.lineSizes = this.waypoints.map((line) => line.length);
  }

  /** `fitness` cannot yield, so this does the part of its work that grows with the route after the section. */
  *prepareStep(): Steps {
    const { last } = this.section;
    while (this.tails.length < SCORES_PER_STEP) this.tails.push(yield* last.buildTailPoints());
    yield* last.refreshCost();
  }

  fitness(genes: Route): number {
    const key = genes.reduce((sum, gene) => sum * (2 * WAYPOINTS_PER_SIDE + 1) + gene, 0);
    if (!this.fitnesses.has(key)) {
      const cells = this.decodeBends(genes);
      const route = cells && this.section.replaceBends(cells);
      this.fitnesses.set(key, route ? this.round.evaluateNow(route, this.tails.pop() ?? null) : -Infinity);
    }
    return this.fitnesses.get(key)!;
  }

  /** Between two lines that both have `CENTRE_GENE`, the route keeps its bends. Elsewhere it takes new legs. */
  private decodeBends(genes: Route): Bends {
    const { routePoints } = this;
    const { bends, first, last } = this.section;
    const isUnchanged = (line: number): boolean => (genes[line] ?? CENTRE_GENE) === CENTRE_GENE;
    const cells = [first.cell];
    for (let line = 0; line <= genes.length; line++) {
      if (isUnchanged(line - 1) && isUnchanged(line)) {
        const originalBends = bends.slice(
          routePoints[line - 1]?.nextBendIndex ?? 1,
          routePoints[line]?.nextBendIndex,
        );
        for (const { cell } of originalBends) if (!this.appendLeg(cells, cell, true)) return null;
        if (isUnchanged(line + 1)) continue;
      }
      const cell = line < genes.length ? this.waypoints[line][genes[line]] : last.cell;
      if (!this.appendLeg(cells, cell, isUnchanged(line - 1) && isUnchanged(line))) return null;
    }
    return cells;
  }

  /**
   * Appends a path to the cell `to`, and returns whether one exists. If `isOriginalLeg`, a legal straight leg is kept.
   */
  private appendLeg(cells: number[], to: number, isOriginalLeg: boolean): boolean {
    const { legs, round } = this;
    const { terrain } = round.context;
    const from = cells.at(-1)!;
    if (to < 0) return false;
    const key = 2 * (from * terrain.open.length + to) + Number(isOriginalLeg);
    if (!legs.has(key)) {
      const isStraight =
        isOriginalLeg &&
        terrain.computeLegCost(terrain.getPointX(from), terrain.getPointY(from), to) < Infinity;
      legs.set(key, isStraight ? [] : round.legSearch.searchLocal(from, to, round.usesCost));
    }
    const bends = legs.get(key);
    if (bends) cells.push(...bends, to);
    return bends !== null;
  }
}
