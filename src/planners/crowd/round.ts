import type { Random } from "../core/random.ts";
import type { CrowdAgent, CrowdContext } from "./agent.ts";
import type { LegSearch } from "./leg-search.ts";
import { Section } from "./section.ts";
import type { Steps } from "./slices.ts";
import type { TailPoints, Waypoint } from "./waypoint.ts";

/** The weight of cost in a fitness, relative to the score: too small to outweigh it, but enough to break ties. */
const TIE_BREAK_WEIGHT = 1e-9;
/** The shortest section that is picked at random, in cells. */
const MIN_SECTION_CELLS = 8;
/**
 * A score that rewards length would grow a route without limit, so `maxLength` is based on this multiple of
 * `fieldLength`.
 */
const MAX_LENGTH_RATIO = 4;
const USES_COST_PROBABILITY = 0.3;

/** One short search for a better route for one unit, from its position when the round began. */
export class EvolutionRound {
  readonly agent: CrowdAgent;
  readonly context: CrowdContext;
  readonly legSearch: LegSearch;
  readonly random: Random;
  /** Whether leg searches weigh cell costs. False in some rounds, since `score` may ignore cost. */
  readonly usesCost: boolean;
  /** The unit's own route, with its cell as the first waypoint. */
  readonly initialRoute: Waypoint;
  best: Waypoint;
  private bestFitness = -Infinity;
  private readonly x: number;
  private readonly y: number;
  private readonly costScale: number;
  private readonly maxLength: number;

  /** @param fieldLength The length of the route that the crowd's shared goal field gives from the unit's cell. */
  constructor(
    agent: CrowdAgent,
    context: CrowdContext,
    legSearch: LegSearch,
    random: Random,
    fieldLength: number,
  ) {
    const { terrain } = context;
    const { x, y, route } = agent.follower;
    const cell = terrain.getOpenCell(x, y);
    this.agent = agent;
    this.context = context;
    this.legSearch = legSearch;
    this.random = random;
    this.usesCost = random.nextBoolean(USES_COST_PROBABILITY);
    this.x = x;
    this.y = y;
    this.best = this.initialRoute = route!.prepend([cell]);
    this.costScale = route!.computeCostFrom(x, y);
    // Half the cell count is added, so that a long detour is allowed however near the goal is.
    this.maxLength = MAX_LENGTH_RATIO * fieldLength + terrain.open.length / 2;
  }

  /** A section of `best`: all of `best.getWindow()` if `isFullWindow`, or else a part of random length and position. */
  pickSection(isFullWindow: boolean): Section {
    const { best, random } = this;
    if (isFullWindow) return new Section(best, 0, Infinity);
    const fraction = random.nextFloat();
    const windowLength = best.length - best.getWindow().at(-1)!.length;
    const length = Math.max(MIN_SECTION_CELLS, fraction * fraction * windowLength);
    const from = Math.max(0, random.nextFloat() * windowLength - length / 2);
    return Section.createSplit(this.context.terrain, best, from, from + length);
  }

  /**
   * Scores `route`, which starts in the unit's cell, and stores it in `best` if it is fitter. `score` sees only legal
   * routes.
   */
  *evaluate(route: Waypoint): Steps {
    if (route.length > this.maxLength) return;
    const tail = yield* route.buildTailPoints();
    yield* route.refreshCost();
    this.evaluateNow(route, tail);
  }

  /** `evaluate` in one step. Returns the fitness. */
  evaluateNow(route: Waypoint, tail: TailPoints | null): number {
    const { x, y } = this;
    const remainingRoute = route.next && route.next.computeCostFrom(x, y) < Infinity ? route.next : route;
    const cost = remainingRoute.computeCostFrom(x, y);
    if (cost === Infinity || route.length > this.maxLength) return -Infinity;
    const score = this.context.scorer!.scoreRoute(remainingRoute, x, y, this.agent.unit, tail);
    const fitness =
      score - TIE_BREAK_WEIGHT * (Math.abs(score) || TIE_BREAK_WEIGHT) * (cost / (cost + this.costScale));
    if (fitness > this.bestFitness) {
      this.best = route;
      this.bestFitness = fitness;
    }
    return fitness;
  }
}
