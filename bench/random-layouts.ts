import { parseLevel } from "../src/formats/level/file.ts";
import { Random } from "../src/planners/core/random.ts";
import { CREEPS, type CreepType } from "../src/sim/content/creeps.ts";
import { BENCHMARK_TOWERS, TOP_LEVEL } from "../src/sim/content/towers.ts";
import { createWorld } from "../src/sim/world/create-world.ts";
import { writeGenes } from "../src/sim/navigation/land/genes.ts";
import type { Cell, Level, Point } from "../src/sim/world/level.ts";
import { Simulation } from "../src/sim/simulation.ts";
import { createLoneCreep } from "../src/experiments/lanes/lone-creep.ts";

export interface LayoutSize {
  readonly lines: number;
  readonly waypoints: number;
  readonly towers: number;
}

const LINE_SPACING_CELLS = 3;
const WAYPOINT_SPACING_CELLS = 2;
/** In a trial, the shortest route takes this share of a creep's life. */
const SHORTEST_ROUTE_LIFE_SHARE = 0.8;

/** A straight lane on open ground, with towers of every type and level wherever a player could build. */
export function createRandomLayout({ lines, waypoints, towers }: LayoutSize, seed: string | number): Level {
  const random = new Random(`layout ${seed}`);
  const width = (lines + 1) * LINE_SPACING_CELLS + 1;
  const height = (waypoints - 1) * WAYPOINT_SPACING_CELLS + 3;
  const createLine = (index: number): Point[] =>
    Array.from({ length: waypoints }, (_, i) => [
      (index + 1) * LINE_SPACING_CELLS + 0.5,
      i * WAYPOINT_SPACING_CELLS + 1.5,
    ]);
  const lane = {
    start: [0.5, height / 2],
    goal: [width - 0.5, height / 2],
    lines: Array.from({ length: lines }, (_, index) => createLine(index)),
  };
  const empty = parseLevel({ version: 1, name: `Layout ${seed}`, width, height, lanes: [lane], crowd: 0 });

  const sim = new Simulation(empty, createWorld(empty, 0));
  while (sim.world.towers.length < towers) {
    const cell: Cell = [random.nextInt(width), random.nextInt(height)];
    sim.apply({ type: "build", tower: BENCHMARK_TOWERS[random.nextInt(BENCHMARK_TOWERS.length)], cell });
  }
  return {
    ...empty,
    towers: sim.world.towers.map(({ type, cell }) => ({ type, cell, level: 1 + random.nextInt(TOP_LEVEL) })),
  };
}

/**
 * The full life at which the shortest route costs a creep most of it, so that dodging matters.
 * Null if that route is all but harmless, which leaves nothing to plan.
 */
export function computeTrialLife(level: Level, type: CreepType): number | null {
  const computeLifeShareLost = (life: number): number => {
    const { lattice, creep, problem } = createLoneCreep(level, type, life);
    problem.fitness(writeGenes(lattice, creep.route, new Uint8Array(lattice.lineCount)));
    return 1 - problem.lifeAtGoal / life;
  };
  const minLife = 1;
  if (computeLifeShareLost(minLife) < SHORTEST_ROUTE_LIFE_SHARE) return null;
  if (CREEPS[type].shieldShare === 0) return computeLifeShareLost(minLife) / SHORTEST_ROUTE_LIFE_SHARE;
  // A shield grows with life, so the share lost is not inversely proportional to life.
  let low = minLife;
  let high = computeLifeShareLost(minLife) / SHORTEST_ROUTE_LIFE_SHARE + 1;
  for (let round = 0; round < 20; round++) {
    const middle = (low + high) / 2;
    if (computeLifeShareLost(middle) > SHORTEST_ROUTE_LIFE_SHARE) low = middle;
    else high = middle;
  }
  return high;
}
