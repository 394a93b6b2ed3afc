// For the tutorials: whether the forecast's routes are guarded, and where to build if they are not.
import { findBuildRefusal } from "../../sim/building/building.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import { getTowerRange } from "../../sim/combat/range.ts";
import { distance } from "../../sim/navigation/geometry.ts";
import type { Cell, Point } from "../../sim/world/level.ts";
import type { Simulation } from "../../sim/simulation.ts";
import type { Tower } from "../../sim/world/world.ts";
import type { RouteForecast } from "../../ai/forecast/forecast.ts";
import { sampleRoute } from "../../analysis/summaries/route-tags.ts";

/** A route counts as guarded once this much of it is in range. */
const GUARDED_CELLS = 2;
const SAMPLE_CELLS = 0.25;

export class RouteGuard {
  private readonly sim: Simulation;
  private readonly tower: TowerType;
  private readonly isGuard: (tower: Tower) => boolean;
  private suggestion: { readonly forecast: RouteForecast; readonly cell: Cell | null } | null = null;

  /**
   * @param tower What the player is asked to build.
   * @param isGuard Whether a tower counts as a guard.
   */
  constructor(sim: Simulation, tower: TowerType, isGuard: (tower: Tower) => boolean = () => true) {
    this.sim = sim;
    this.tower = tower;
    this.isGuard = isGuard;
  }

  private get guards(): Tower[] {
    return this.sim.world.towers.filter(this.isGuard);
  }

  isGuarded(forecast: RouteForecast): boolean {
    return this.computeCellsInRange(this.findLeastGuardedRoute(forecast), this.guards) >= GUARDED_CELLS;
  }

  /** The free cell that covers most of the least guarded route, near its middle. */
  findBestCell(forecast: RouteForecast): Cell | null {
    if (this.suggestion?.forecast === forecast) return this.suggestion.cell;
    const { sim, tower: type } = this;
    const points = this.findLeastGuardedRoute(forecast);
    const [midX, midY] = points[points.length >> 1];
    let [best, bestScore]: [Cell | null, number] = [null, 0];
    for (let index = 0; index < sim.level.width * sim.level.height; index++) {
      const cell: Cell = [index % sim.level.width, Math.floor(index / sim.level.width)];
      const offCentre = distance(cell[0] + 0.5 - midX, cell[1] + 0.5 - midY);
      const score = this.computeCellsInRange(points, [{ type, level: 1, cell }]) - offCentre / 2;
      if (score > bestScore && !findBuildRefusal(sim, type, cell)) [best, bestScore] = [cell, score];
    }
    this.suggestion = { forecast, cell: best };
    return best;
  }

  /** Points along whichever of the forecast's routes is least guarded. */
  private findLeastGuardedRoute({ sim, upcomingCreeps }: RouteForecast): Point[] {
    const { guards } = this;
    return upcomingCreeps
      .map((creep) => sampleRoute(sim, creep, SAMPLE_CELLS))
      .sort((a, b) => this.computeCellsInRange(a, guards) - this.computeCellsInRange(b, guards))[0];
  }

  private computeCellsInRange(
    points: Point[],
    towers: readonly Pick<Tower, "type" | "level" | "cell">[],
  ): number {
    const { level } = this.sim;
    const isCovered = ([x, y]: Point): boolean =>
      towers.some(
        (tower) => distance(tower.cell[0] + 0.5 - x, tower.cell[1] + 0.5 - y) < getTowerRange(level, tower),
      );
    return points.filter(isCovered).length * SAMPLE_CELLS;
  }
}
