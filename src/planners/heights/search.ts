import { SteppedPlanner } from "../core/contract.ts";
import { assertHeightNews, assertHeightProblem } from "./checks.ts";
import { LegEvaluator } from "./leg-evaluator.ts";
import type { HeightNews, HeightPlanner, HeightProblem, HeightRoute, HeightPoint } from "./problem.ts";
import type { Heightfield } from "../core/geometry/heightfield.ts";

/** A search that yields the work of each small step. */
export type Steps<Result = void> = Generator<number, Result>;

/**
 * The base class of the height planners. A step's work is known only after it runs, so it is stored in `pendingWork`
 * and charged before the next step. A planner is never more than one step ahead of its grants.
 */
export abstract class HeightSearch extends SteppedPlanner implements HeightPlanner {
  best: HeightRoute;
  generations = 0;
  protected readonly problem: HeightProblem;
  protected readonly legEvaluator: LegEvaluator;
  /** Copies of `problem.start` and `problem.goal` at the last `notify`. A caller may mutate the originals. */
  protected start: HeightPoint;
  protected goal: HeightPoint;
  private field: Heightfield;
  private steps: Steps | null = null;
  private pendingWork = 1;

  constructor(problem: HeightProblem) {
    super();
    this.problem = problem;
    this.legEvaluator = new LegEvaluator(problem);
    this.start = [...problem.start];
    this.goal = [...problem.goal];
    this.field = copyFieldHeader(problem.field);
    this.best = createHeightRoute([this.start, this.goal], false);
  }

  get samples(): number {
    return this.legEvaluator.sampleCount;
  }

  notify(news?: HeightNews): void {
    const { problem } = this;
    assertHeightProblem(problem);
    if (news !== undefined) assertHeightNews(news);
    // A change to any of these affects the whole route, whatever `news.changes` covers.
    const hasGlobalChange =
      this.legEvaluator.readWeights() ||
      problem.goal.some((coordinate, axis) => coordinate !== this.goal[axis]) ||
      problem.field.heights !== this.field.heights ||
      problem.field.width !== this.field.width;
    this.start = [...problem.start];
    this.goal = [...problem.goal];
    this.field = copyFieldHeader(problem.field);
    this.steps = null;
    this.status = "searching";
    if (this.onNotify) this.onNotify(hasGlobalChange ? undefined : news);
    else this.best = createHeightRoute([this.start, this.goal], false);
  }

  getMaxStepWork(): number {
    return this.pendingWork;
  }

  step(): number {
    const chargedWork = this.pendingWork;
    const steps = this.steps ?? this.search();
    // A generator that has thrown is finished, so if `isClear` throws, the next step starts a new one.
    this.steps = null;
    const { done, value } = steps.next();
    this.steps = steps;
    this.pendingWork = done ? 1 : value;
    if (done) this.status = "settled";
    return chargedWork;
  }

  /** Keeps what is still valid after a change. A planner without this method restarts. */
  protected onNotify?(news?: HeightNews): void;

  protected abstract search(): Steps;
}

function copyFieldHeader({ width, height, heights }: Heightfield): Heightfield {
  return { width, height, heights };
}

/** A route that will not be subdivided. */
export function createHeightRoute(points: readonly HeightPoint[], reached: boolean): HeightRoute {
  return { points, depths: points.map(() => 0), sharpLegs: reached ? points.length - 1 : 0, reached };
}
