import { createIsolatedProblem } from "../src/experiments/lanes/lone-creep.ts";
import { createLanePlanner } from "../src/planners/lanes/create.ts";
import { CREEPS } from "../src/sim/content/creeps.ts";
import { createCreep } from "../src/sim/world/create-world.ts";
import { CreepProblem } from "../src/ai/agents/land/creep-problem.ts";
import { isForwardRoute, writeGenes } from "../src/sim/navigation/land/genes.ts";
import { PlannedSimulation } from "../src/ai/planned-simulation.ts";
import { findCreepById } from "../src/sim/world/world.ts";

/**
 * Returns a function that says whether a creep's route (or the `genes` given) is within 1% of the creep's optimum,
 * or null if no route lets the creep survive. It builds its own tables, so the measured game is not disturbed.
 */
function createOptimumCheck(level, world) {
  const sim = new PlannedSimulation(level, world);
  for (const table of sim.ai.planning.groups.get("land").tables) table?.refresh(Infinity);
  return (creep, genes = undefined) => {
    const table = sim.ai.planning.groups.get("land").tables[creep.lane];
    if (!isForwardRoute(table.lattice, creep.route)) return false;
    const problem = new CreepProblem(table, creep);
    problem.takeSnapshot();
    const exhaustive = createLanePlanner(problem, { planner: "exhaustive" });
    exhaustive.advance(Infinity);
    if (exhaustive.bestFitness <= 0) return null;
    const route = genes ?? writeGenes(table.lattice, creep.route, new Uint8Array(table.lattice.lineCount));
    return problem.fitness(route) >= 0.99 * exhaustive.bestFitness;
  };
}

/** The creeps that a drop left more than 1% off their optimum, of those on its lane that can still survive. */
function findAffectedCreeps(level, { before, after, lane = 0 }) {
  const isNearOptimum = createOptimumCheck(level, before);
  return before.creeps
    .filter(
      (creep) => creep.lane === lane && CREEPS[creep.type].caution > 0 && findCreepById(after, creep.id),
    )
    .filter((creep) => isNearOptimum(creep) === false);
}

/** For each creep that the drop affected: 1 if it is within 1% of its optimum again in `drop.after`, or else 0. */
export function measureRecoveries(level, drop) {
  const isNearOptimum = createOptimumCheck(level, drop.after);
  return findAffectedCreeps(level, drop)
    .map((creep) => isNearOptimum(findCreepById(drop.after, creep.id)))
    .filter((near) => near !== null)
    .map(Number);
}

/** A baseline: after a drop, one beam search from the lane's start for each type of creep, whose route all of that type follow. */
export function measureSingleBeamRecoveries(level, drop) {
  const isNearOptimum = createOptimumCheck(level, drop.before);
  const sim = new PlannedSimulation(level, drop.before);
  const routes = new Map();
  let ms = 0;
  const near = findAffectedCreeps(level, drop).map((creep) => {
    const key = `${creep.lane} ${creep.type}`;
    if (!routes.has(key)) {
      const navigator = sim.navigators[creep.lane];
      const [x, y] = navigator.getWaypointPosition(0);
      const problem = createIsolatedProblem(
        sim,
        createCreep(0, { ...creep, life: creep.fullLife }, { x, y, route: navigator.getRouteFromStart() }),
      );
      const startMs = performance.now();
      const beam = createLanePlanner(problem, { planner: "beam" });
      beam.advance(Infinity);
      ms += performance.now() - startMs;
      routes.set(key, beam.best);
    }
    return isNearOptimum(creep, routes.get(key));
  });
  return { near: near.filter((isNear) => isNear !== null).map(Number), ms };
}
