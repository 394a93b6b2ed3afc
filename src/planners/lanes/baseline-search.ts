import { AdditivePlanner } from "./additive.ts";
import { BeamPlanner } from "./beam.ts";
import { GreedyWalk } from "./greedy-walk.ts";
import type { LaneNews, LaneProblem } from "./problem.ts";
import { LaneSearch } from "./search.ts";

const BEAM_WIDTH = 1;

/**
 * The inexpensive searches that the default planner starts from: the additive optimum and, if the problem has `walk`, a
 * narrow beam. If there are no `hints` to follow meanwhile, two faster ones run first: `startApproximateSweep`, and a
 * `GreedyWalk` guided by it.
 */
export class BaselineSearch extends LaneSearch {
  readonly additive: AdditivePlanner;
  private readonly mainSearch: BeamPlanner | AdditivePlanner;
  private greedyWalk: GreedyWalk | null = null;
  private currentSearch: LaneSearch;

  constructor(problem: LaneProblem) {
    super(problem);
    const mainSearch = problem.walk
      ? new BeamPlanner(problem, { width: BEAM_WIDTH })
      : new AdditivePlanner(problem);
    this.additive = mainSearch instanceof BeamPlanner ? mainSearch.additive : mainSearch;
    this.currentSearch = this.mainSearch = mainSearch;
    this.notify();
  }

  protected resume(news?: LaneNews): void {
    this.mainSearch.notify();
    this.currentSearch = this.mainSearch;
    if (this.mainSearch === this.additive || news?.hints?.length) return;
    this.additive.startApproximateSweep();
    this.currentSearch = this.additive;
  }

  getMaxStepWork(): number {
    return this.currentSearch.getMaxStepWork();
  }

  step(): number {
    const { currentSearch, mainSearch, additive } = this;
    const work = currentSearch.step();
    if (currentSearch.bestFitness > this.bestFitness)
      this.setBest(currentSearch.best, currentSearch.bestFitness);
    if (currentSearch !== mainSearch && currentSearch.status === "settled") {
      this.currentSearch =
        currentSearch === additive
          ? (this.greedyWalk ??= new GreedyWalk(this.problem, additive))
          : mainSearch;
      this.currentSearch.notify();
    }
    this.status = mainSearch.status;
    return work;
  }
}
