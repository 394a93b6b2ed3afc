import { Random } from "../core/random.ts";
import type { CrowdAgent, CrowdContext } from "./agent.ts";
import { CellTour } from "./cell-tour.ts";
import { tryExclusionDetours, tryLateralShifts, tryViaCells, tryRandomVias } from "./detours.ts";
import { evolveLane, type LanePlannerFactory } from "./lane.ts";
import { LegSearch } from "./leg-search.ts";
import { EvolutionRound } from "./round.ts";
import type { Steps } from "./slices.ts";
import { spliceSharedRoutes } from "./splice.ts";
import { trimBends } from "./trim.ts";
import { isSameRoute } from "./waypoint.ts";

/** After this many rounds without a better route, a unit runs only `CellTour` rounds, until `maxStaleRounds`. */
const STALL_LIMIT_ROUNDS = 50;
/** A tour tries a route through every cell, or through this many on a larger grid. */
const MAX_TOUR_CELLS = 4096;
const TOUR_CELLS_PER_ROUND = 64;
/** The grid is divided into up to this many areas per axis, which get rounds in turn. */
const AREAS_PER_AXIS = 8;
const MIN_AREA_CELLS = 8;
/** The probabilities that an ordinary round uses `evolveLane`, and that its section is the whole route. */
const LANE_PROBABILITY = 0.75;
const WHOLE_ROUTE_PROBABILITY = 0.3;
/** After this many rounds in an area without improvement, a round searches for a detour with `DETOUR_PROBABILITY`. */
const AREA_STALL_ROUNDS = 3;
const DETOUR_PROBABILITY = 0.65;
/** The probability that such a detour uses `tryLateralShifts`, which is by far the cheapest. */
const SHIFT_PROBABILITY = 0.5;
const STEP_WORK = 8;
/** If `notify` is called in every frame, an agent never runs out of candidates, so a round waits for only this many. */
const MAX_CATCH_UP_ATTEMPTS = 8;

/** The round counters of a unit, or of an area of the grid. */
interface RoundStats {
  /** Its rounds since the last that found a better route. */
  staleRounds: number;
  /** The number of its latest round, or 0. */
  lastRound: number;
}

/**
 * Evolves routes for `score`, one short round at a time, so a crowd holds one search however many units it has.
 * Each round goes to the area that has waited longest, and within it to the unit that has waited longest. The result is
 * published to `sharedRoutes`, so a hundred adjacent units need little more search than one.
 */
export class Evolution {
  private readonly context: CrowdContext;
  private readonly createPlanner: LanePlannerFactory | null;
  private readonly onImprovement: () => void;
  private readonly random: Random;
  private readonly legSearch: LegSearch;
  private readonly statsByAgent = new Map<CrowdAgent, RoundStats>();
  private readonly areas = Array.from({ length: AREAS_PER_AXIS * AREAS_PER_AXIS }, (): RoundStats => ({
    staleRounds: 0,
    lastRound: 0,
  }));
  private readonly tour: CellTour;
  /** A unit gets no more rounds after this many without a better route. */
  private readonly maxStaleRounds: number;
  private roundCount = 0;
  private currentRound: { readonly agent: CrowdAgent; readonly steps: Steps } | null = null;

  /** @param onImprovement Called when a better route has been added to the shared routes. */
  constructor(
    context: CrowdContext,
    seed: string | number,
    createPlanner: LanePlannerFactory | null,
    onImprovement: () => void,
  ) {
    this.context = context;
    this.createPlanner = createPlanner;
    this.onImprovement = onImprovement;
    this.random = new Random(seed);
    this.legSearch = new LegSearch(context.terrain);
    const cellCount = context.terrain.open.length;
    this.tour = new CellTour(cellCount);
    this.maxStaleRounds = STALL_LIMIT_ROUNDS + Math.min(cellCount, MAX_TOUR_CELLS) / TOUR_CELLS_PER_ROUND;
  }

  /** How many units have rounds to come. */
  get awake(): number {
    return this.statsByAgent.size;
  }

  wake(agent: CrowdAgent): void {
    const stats = this.statsByAgent.get(agent);
    if (stats) stats.staleRounds = 0;
    else this.statsByAgent.set(agent, { staleRounds: 0, lastRound: 0 });
  }

  remove(agent: CrowdAgent): void {
    this.statsByAgent.delete(agent);
    if (this.currentRound?.agent === agent) this.currentRound = null;
  }

  /** Runs one small step. Requires `awake > 0`. */
  step(): void {
    const { agent, steps } = (this.currentRound ??= this.startNextRound());
    this.context.terrain.budget.work += STEP_WORK;
    try {
      if (steps.next().done) this.currentRound = null;
    } catch (error) {
      // Remove the agent, so that a unit for which `score` always throws cannot abort every frame.
      this.remove(agent);
      throw error;
    }
  }

  private startNextRound(): { agent: CrowdAgent; steps: Steps } {
    const { statsByAgent } = this;
    let [agent, stats] = statsByAgent.entries().next().value!;
    let area = this.getAreaStats(agent);
    statsByAgent.forEach((candidateStats, candidate) => {
      const candidateArea = this.getAreaStats(candidate);
      const waitDifference =
        area.lastRound - candidateArea.lastRound || stats.lastRound - candidateStats.lastRound;
      // On a tie, prefer the longer route, which passes more of the other units.
      if ((waitDifference || getRemainingLength(candidate) - getRemainingLength(agent)) > 0)
        [agent, stats, area] = [candidate, candidateStats, candidateArea];
    });
    this.context.terrain.budget.work += statsByAgent.size;
    area.lastRound = stats.lastRound = ++this.roundCount;
    return { agent, steps: this.runRound(agent, stats, area) };
  }

  private *runRound(agent: CrowdAgent, stats: RoundStats, area: RoundStats): Steps {
    const { context } = this;
    // Let the agent try the shared routes first, so that the round starts from the best of them.
    for (let attempt = 0; agent.status === "searching" && attempt < MAX_CATCH_UP_ATTEMPTS; attempt++) {
      do {
        agent.advance(0);
        yield;
      } while (context.suspendedAgents.has(agent));
    }
    const round = yield* this.createRound(agent);
    if (!agent.canPlan) this.statsByAgent.delete(agent);
    if (!round) return;
    const { walkedDistance } = agent.follower;
    yield* round.evaluate(round.initialRoute);
    yield;
    if (stats.staleRounds < STALL_LIMIT_ROUNDS) {
      yield* spliceSharedRoutes(round);
      yield* this.applyOperator(round, area);
    } else yield* tryViaCells(round, this.tour.nextCells(TOUR_CELLS_PER_ROUND));
    yield;
    yield* trimBends(round);

    if (
      !isSameRoute(round.best, round.initialRoute) &&
      (yield* agent.tryEvolvedRoute(round.best, walkedDistance))
    ) {
      stats.staleRounds = area.staleRounds = 0;
      context.sharedRoutes.publish(round.best);
      this.onImprovement();
      return;
    }
    area.staleRounds++;
    if (++stats.staleRounds >= this.maxStaleRounds) this.statsByAgent.delete(agent);
  }

  /** Returns null if the agent cannot plan, or if the walls or the field change between two slices. */
  private *createRound(agent: CrowdAgent): Steps<EvolutionRound | null> {
    const { context } = this;
    const { follower } = agent;
    agent.syncPosition();
    if (!agent.canPlan) return null;
    const cell = context.terrain.getOpenCell(follower.x, follower.y);
    const fieldRoute = yield* context.fieldRoutes.buildRoute(cell, "rough");
    if (follower.route) yield* follower.route.refreshCost();
    agent.syncPosition();
    return fieldRoute && agent.canPlan
      ? new EvolutionRound(agent, context, this.legSearch, this.random, fieldRoute.length)
      : null;
  }

  /** `evolveLane` gains the most per unit of work until it stalls. Detours cost more, but search further. */
  private applyOperator(round: EvolutionRound, area: RoundStats): Steps {
    const { random, createPlanner } = this;
    const isStalled = area.staleRounds >= AREA_STALL_ROUNDS && random.nextBoolean(DETOUR_PROBABILITY);
    if (isStalled && random.nextBoolean(SHIFT_PROBABILITY))
      return tryLateralShifts(round, round.pickSection(false));
    const section = round.pickSection(isStalled || random.nextBoolean(WHOLE_ROUTE_PROBABILITY));
    if (createPlanner && !isStalled && random.nextBoolean(LANE_PROBABILITY))
      return evolveLane(round, section, createPlanner);
    return random.nextBoolean(0.5) ? tryExclusionDetours(round, section) : tryRandomVias(round, section);
  }

  private getAreaStats({ follower: { x, y } }: CrowdAgent): RoundStats {
    const { width, height } = this.context.terrain;
    return this.areas[toAreaCoordinate(y, height) * AREAS_PER_AXIS + toAreaCoordinate(x, width)];
  }
}

/** The row or column of areas that contains `position`, on an axis of `size` cells. */
function toAreaCoordinate(position: number, size: number): number {
  const index = Math.floor(position / Math.max(MIN_AREA_CELLS, size / AREAS_PER_AXIS));
  return Math.max(0, Math.min(AREAS_PER_AXIS - 1, index));
}

function getRemainingLength({ follower }: CrowdAgent): number {
  return follower.route?.computeLengthFrom(follower.x, follower.y) ?? 0;
}
