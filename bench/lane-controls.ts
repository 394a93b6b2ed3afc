// The default lane planner runs baseline searches and then a GA. Each control removes one of the two, to show which one
// produces a result.
import { createLanePlanner } from "../src/planners/lanes/create.ts";
import { BaselineSearch } from "../src/planners/lanes/baseline-search.ts";
import { ViralPlanner } from "../src/planners/lanes/viral.ts";
import { CREEPS } from "../src/sim/content/creeps.ts";
import { LandAgent } from "../src/ai/agents/land/land-agent.ts";

export const DEFAULT_PLANNER = "viral (default)";
export const BASELINES_ALONE = "its baseline searches alone";
export const GA_ALONE = "its GA alone";

/**
 * Hides `estimate` and `walk`. The default planner then has no baseline searches, and knows only what a GA library
 * would.
 */
function createFitnessOnlyProblem(problem) {
  return {
    lineSizes: problem.lineSizes,
    // A creep in a game changes these two as it walks.
    get legWork() {
      return problem.legWork;
    },
    get firstLine() {
      return problem.firstLine;
    },
    fitness: (route) => problem.fitness(route),
  };
}

/** The default and its controls, for one creep that plans from scratch. Each takes `(problem, options)`. */
export const DEFAULT_AND_CONTROLS = {
  [DEFAULT_PLANNER]: createLanePlanner,
  [BASELINES_ALONE]: (problem) => new BaselineSearch(problem),
  [GA_ALONE]: (problem, options) => createLanePlanner(createFitnessOnlyProblem(problem), options),
};

/** Settles where the default would start to breed. Unlike `BaselineSearch`, it also tries the routes that creeps share. */
class NonBreedingPlanner extends ViralPlanner {
  step() {
    const work = super.step();
    if (!this.isSeeding) this.status = "settled";
    return work;
  }
}

const IN_GAME_PLANNERS = {
  ...DEFAULT_AND_CONTROLS,
  [BASELINES_ALONE]: (...args) => new NonBreedingPlanner(...args),
};

/**
 * Returns `play()`, during which land creeps plan with the named entry of `DEFAULT_AND_CONTROLS`. The game has no
 * setting for a control, so this wraps the method in which an agent makes its planner. Brutes keep their own.
 */
export function withLanePlanner(name: string, play) {
  const { createPlannerState } = LandAgent.prototype;
  if (!createPlannerState) throw new Error("the controls need LandAgent.createPlannerState, which is gone");
  LandAgent.prototype.createPlannerState = function () {
    const state = createPlannerState.call(this);
    if (CREEPS[this.creep.type].caution === 0) return state;
    return {
      ...state,
      planner: IN_GAME_PLANNERS[name](state.problem, { seed: `${this.setup.seed} ${this.creep.id}` }),
    };
  };
  try {
    return play();
  } finally {
    LandAgent.prototype.createPlannerState = createPlannerState;
  }
}
