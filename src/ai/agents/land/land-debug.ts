import { GeneticSearch } from "../../../planners/lanes/genetic.ts";
import type { Virus } from "../../../planners/lanes/operators.ts";
import { PaperPlanner } from "../../../planners/lanes/paper.ts";
import type { LanePlanner } from "../../../planners/lanes/search.ts";
import { ViralPlanner } from "../../../planners/lanes/viral.ts";
import type { LandDebug } from "../planner-debug.ts";
import type { Creep } from "../../../sim/world/world.ts";
import { genesToWaypoints } from "../../../sim/navigation/land/genes.ts";
import type { Lattice } from "../../../sim/navigation/land/lattice.ts";

/** A lane planner's population and viruses, with genes converted to field positions. */
export function buildLandDebug(
  planner: LanePlanner,
  creep: Creep,
  lattice: Lattice,
): Omit<LandDebug, "predicted" | "real"> {
  const isGenetic = planner instanceof GeneticSearch;
  const [routes, fitness] = isGenetic
    ? [planner.population.routes, planner.population.fitness]
    : [[planner.best], [planner.bestFitness]];
  const firstLine = lattice.lineByWaypoint[creep.route[0]];
  const population = routes.map((route, routeIndex) => ({
    points: [
      [creep.x, creep.y] as const,
      ...genesToWaypoints(lattice, route, firstLine).map((waypoint) => lattice.getWaypointPosition(waypoint)),
    ],
    fitness: fitness[routeIndex],
  }));
  const toVirusDebug = ({ genes, length, line, infectability }: Virus): LandDebug["viruses"][number] => {
    const virusGenes = [...genes.subarray(0, length)];
    const points =
      planner instanceof ViralPlanner
        ? virusGenes.map((gene, lineOffset) =>
            lattice.getWaypointPosition(lattice.firstWaypoint[line + lineOffset] + gene),
          )
        : [];
    return { genes: virusGenes, points, infectability };
  };
  return {
    kind: "land",
    population: population.sort((a, b) => b.fitness - a.fitness),
    progress: isGenetic ? planner.progress : [],
    generations: planner.generations,
    viruses: getViruses(planner)
      .filter((virus) => virus.length > 0)
      .map(toVirusDebug),
  };
}

function getViruses(planner: LanePlanner): readonly Virus[] {
  if (planner instanceof ViralPlanner) return planner.viruses;
  return planner instanceof PaperPlanner && planner.virus ? [planner.virus] : [];
}
