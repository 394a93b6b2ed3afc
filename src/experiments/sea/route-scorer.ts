import type { SeaMap } from "../../import/sea-map.ts";
import { type Chart, STRAIGHT_COST } from "../../planners/core/geometry/chart.ts";
import { GammaSearch } from "../../planners/sea/gamma.ts";
import { GoalField } from "../../planners/core/geometry/goal-field.ts";
import { Landmarks } from "../../planners/sea/landmarks.ts";
import type { SeaProblem } from "../../planners/sea/problem.ts";
import { type Entity, createRiskMap, STANDARD_ZONES } from "../../planners/sea/risk.ts";
import {
  A_STAR,
  PAPER_A_STAR,
  createPhasedAStarSettings,
  type GammaSettings,
} from "../../planners/sea/gamma-settings.ts";
import { ZoneRisk } from "./zone-risk.ts";

/** What the GAMMA trainer learns from: a sea map with a start, a goal and a drawn route, and the boats on it. */
export interface TrainingMap extends Required<SeaMap> {
  readonly entities: readonly Entity[];
}

/** The three columns of the paper's Table II, and how many goals were missed. Lower is better in each. */
export interface Score {
  expansions: number;
  cost: number;
  closeness: number;
  failures: number;
}

/** In cells, with a diagonal as √2. */
export function computeSeaRouteLength(chart: Chart, cells: readonly number[]): number {
  const diagonalCount = cells.filter(
    (cell, index) =>
      index > 0 &&
      chart.getColumn(cell) !== chart.getColumn(cells[index - 1]) &&
      chart.getRow(cell) !== chart.getRow(cells[index - 1]),
  ).length;
  return cells.length - 1 - diagonalCount + diagonalCount * Math.SQRT2;
}

/** Ten for each cell of length, plus the risk of each cell entered. */
export function computeSeaRouteCost(chart: Chart, cells: readonly number[], risk: Float32Array): number {
  return cells
    .slice(1)
    .reduce((sum, cell) => sum + risk[cell], STRAIGHT_COST * computeSeaRouteLength(chart, cells));
}

export function sumScores(scores: readonly Score[]): Score {
  const sumField = (name: keyof Score): number => scores.reduce((sum, score) => sum + score[name], 0);
  return {
    expansions: sumField("expansions"),
    cost: sumField("cost"),
    closeness: sumField("closeness"),
    failures: sumField("failures"),
  };
}

export function averageScores(scores: readonly Score[]): Score {
  const means = Object.entries(sumScores(scores)).map(([name, total]) => [name, total / scores.length]);
  return Object.fromEntries(means);
}

/** Scores searches on one map. `cost` always uses `STANDARD_ZONES`, or a genome would gain by shrinking its zones. */
export class RouteScorer {
  private readonly map: TrainingMap;
  private readonly problem: SeaProblem;
  private readonly standardRisk: Float32Array;
  /** Each cell's distance from the drawn route, or -1 until it is first needed. */
  private readonly drawnDistances: Float64Array;
  private readonly zoneRisk: ZoneRisk;
  private readonly shipCount: number;

  /** @param shipCount How many ships share a goal field, and so divide its expansions. */
  constructor(map: TrainingMap, shipCount: number = Infinity) {
    const { chart, start, goal, entities } = map;
    this.map = map;
    this.shipCount = shipCount;
    this.problem = {
      chart,
      start,
      goal,
      field: new GoalField(chart, goal),
      landmarks: new Landmarks(chart, goal),
    };
    this.standardRisk = createRiskMap(chart, entities, STANDARD_ZONES);
    this.drawnDistances = new Float64Array(chart.water.length).fill(-1);
    this.zoneRisk = new ZoneRisk(chart, entities);
  }

  score(tactics: GammaSettings, zoneGenes: readonly number[] = STANDARD_ZONES): Score {
    const { chart, field } = this.problem;
    const search = new GammaSearch(
      { ...this.problem, risk: this.zoneRisk.computeRiskMap(zoneGenes) },
      tactics,
    );
    search.advance(Infinity);
    const { cells, reached } = search.best;
    // Section II-C penalises a search that reaches the global limit. Here `penalty` is the map's perimeter.
    const penalty = reached ? 0 : 2 * (chart.width + chart.height);
    const closeness = cells.reduce((sum, cell) => sum + this.getDistanceToDrawn(cell), 0);
    return {
      expansions: search.expansions + (tactics.goalField ? field!.expansionCount / this.shipCount : 0),
      cost: computeSeaRouteCost(chart, cells, this.standardRisk) + STRAIGHT_COST * penalty,
      closeness: closeness + (this.map.drawn.length > 0 ? STRAIGHT_COST * penalty : 0),
      failures: Number(!reached),
    };
  }

  private getDistanceToDrawn(cell: number): number {
    const { chart, drawn, start, goal } = this.map;
    if (drawn.length === 0) return 0;
    if (this.drawnDistances[cell] < 0) {
      const [x, y] = [chart.getColumn(cell), chart.getRow(cell)];
      let minSquare = Infinity;
      for (const drawnCell of [start, goal, ...drawn]) {
        const dx = chart.getColumn(drawnCell) - x;
        const dy = chart.getRow(drawnCell) - y;
        minSquare = Math.min(minSquare, dx * dx + dy * dy);
      }
      this.drawnDistances[cell] = Math.sqrt(minSquare);
    }
    return this.drawnDistances[cell];
  }
}

const BASELINES = {
  astar: () => A_STAR,
  paperAStar: () => PAPER_A_STAR,
  phased: createPhasedAStarSettings,
} satisfies Record<string, (chart: Chart) => GammaSettings>;

export type Baseline = keyof typeof BASELINES;

export function computeBaselineScore(maps: readonly TrainingMap[], baseline: Baseline): Score {
  return sumScores(maps.map((map) => new RouteScorer(map).score(BASELINES[baseline](map.chart))));
}
