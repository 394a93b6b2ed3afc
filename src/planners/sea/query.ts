// The package's interface to GAMMA. It works in x and y, and handles the risk map, the shared fields and the
// smoothing.
import { assertKnownKeys, assertNoOptions, formatFields, formatValue } from "../core/arguments.ts";
import { type Planner, SteppedPlanner } from "../core/contract.ts";
import { Chart } from "../core/geometry/chart.ts";
import { createGammaSearch, type SeaPlannerOptions, getZoneGenes } from "./create.ts";
import { type SeaPlannerName } from "../core/planner-names.ts";
import type { GammaSearch } from "./gamma.ts";
import { validateGenes } from "./genome.ts";
import { GoalField } from "../core/geometry/goal-field.ts";
import { addRisk, type Entity, computeRiskZones } from "./risk.ts";
import { smoothRouteInSlices } from "../core/geometry/smoothing.ts";

/** A field takes nine bytes per cell, so only those of the most recently used goals are cached. */
const MAX_CACHED_FIELDS = 8;
const CELLS_CLEARED_PER_WORK = 64;
const QUERY_KEYS = ["chart", "start", "goal", "boats"];
const OPTION_KEYS = ["planner", "genome"];

/** Integer coordinates, from the top left. */
export type SeaCell = readonly [x: number, y: number];

/** Where ships can sail. Planners on one chart share the field to each goal. */
export interface SeaChart {
  readonly width: number;
  readonly height: number;
  isWater(x: number, y: number): boolean;
}

/** A route to find. Any part of it may change, as long as the planner is notified before it next advances. */
export interface SeaQuery {
  readonly chart: SeaChart;
  readonly start: SeaCell;
  readonly goal: SeaCell;
  readonly boats?: readonly Entity[];
}

export interface SeaQueryOptions {
  readonly planner?: SeaPlannerName;
  /** The content of a genome file, in place of the trained genome. */
  readonly genome?: { readonly genes: object };
}

/**
 * Immutable: a planner replaces its route. After `notify`, it keeps a complete route to the same goal on the same chart
 * until it has a new one.
 */
export interface SeaRoute {
  /** Every cell from the start, as far as the search has come. */
  readonly points: readonly SeaCell[];
  /**
   * The smoothed route, as the cells at which it bends. Empty until the search has settled and reached the goal. The
   * name is public API: elsewhere this is called a route.
   */
  readonly course: readonly SeaCell[];
  readonly reached: boolean;
}

class SharedChart extends Chart {
  private readonly fields = new Map<number, GoalField>();

  getGoalField(goal: number): GoalField {
    const field = this.fields.get(goal) ?? new GoalField(this, goal);
    this.fields.delete(goal);
    this.fields.set(goal, field);
    if (this.fields.size > MAX_CACHED_FIELDS) this.fields.delete(this.fields.keys().next().value!);
    return field;
  }
}

/** It calls `isWater` for every cell at once, so call it as a level loads. */
export function createSeaChart(
  width: number,
  height: number,
  isWater: (x: number, y: number) => boolean,
): SeaChart {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1))
    throw new RangeError(`a chart's sides must be whole numbers from 1, not ${width} × ${height}`);
  assertNoOptions("createSeaChart: the fourth argument", arguments[3]);
  const water = new Uint8Array(width * height).map((_, cell) =>
    isWater(cell % width, Math.floor(cell / width)) ? 1 : 0,
  );
  return new SharedChart(width, height, water);
}

export function createSeaPlanner(query: SeaQuery, options: SeaQueryOptions = {}): Planner<SeaRoute, void> {
  assertKnownKeys("createSeaPlanner: options", options, OPTION_KEYS);
  const { planner, genome } = options;
  return new SeaQueryPlanner(query, { planner, genome: genome && validateGenes(genome.genes) });
}

interface ChartProblem {
  readonly chart: SharedChart;
  readonly risk: Float32Array;
  readonly field: GoalField;
  start: number;
  goal: number;
}

function createChartProblem(chart: SharedChart): ChartProblem {
  return {
    chart,
    risk: new Float32Array(chart.water.length),
    start: 0,
    goal: 0,
    get field(): GoalField {
      return chart.getGoalField(this.goal);
    },
  };
}

class SeaQueryPlanner extends SteppedPlanner implements Planner<SeaRoute, void> {
  private readonly query: SeaQuery;
  private readonly options: SeaPlannerOptions;
  /** `notify` replaces both when `query.chart` has changed. */
  private problem!: ChartProblem;
  private search!: GammaSearch;
  private readonly zones: readonly number[];
  private steps!: Generator<number, void>;
  private smoothedCells: readonly number[] = [];
  private cachedRoute: SeaRoute | null = null;
  /** The last complete route to the current goal. `best` returns it until the search has settled. */
  private previousRoute: SeaRoute | null = null;
  /** The work of `addRisk` or of testing a leg is not known in advance, so each step is charged after it runs. */
  private pendingWork = 1;

  constructor(query: SeaQuery, options: SeaPlannerOptions) {
    super();
    this.query = query;
    this.options = options;
    this.zones = computeRiskZones(getZoneGenes(options));
    this.notify();
  }

  get best(): SeaRoute {
    if (this.previousRoute && this.status === "searching") return this.previousRoute;
    const { chart } = this.problem;
    const { cells, reached } = this.search.best;
    const toPoint = (cell: number): SeaCell => [chart.getColumn(cell), chart.getRow(cell)];
    return (this.cachedRoute ??= {
      points: cells.map(toPoint),
      course: this.smoothedCells.map(toPoint),
      reached,
    });
  }

  notify(): void {
    const { query } = this;
    assertNoOptions("notify: news", arguments[0]);
    assertKnownKeys("createSeaPlanner: query", query, QUERY_KEYS);
    const { chart } = query;
    if (!(chart instanceof SharedChart))
      throw new TypeError(`chart must come from createSeaChart; received ${formatValue(chart)}`);
    const [start, goal] = [toValidCell(chart, "start", query.start), toValidCell(chart, "goal", query.goal)];
    const boats = (query.boats ?? []).map(validateBoat);
    if (chart === this.problem?.chart) {
      const { best } = this;
      this.previousRoute = goal === this.problem.goal && best.course.length > 0 ? best : null;
    } else {
      this.previousRoute = null;
      this.problem = createChartProblem(chart);
      this.search = createGammaSearch(this.problem, this.options);
    }
    Object.assign(this.problem, { start, goal });
    this.search.notify();
    this.steps = this.planRoute(boats);
    this.smoothedCells = [];
    this.cachedRoute = null;
    this.pendingWork = 1;
    this.status = "searching";
  }

  getMaxStepWork(): number {
    return this.pendingWork;
  }

  step(): number {
    const chargedWork = this.pendingWork;
    const { done, value } = this.steps.next();
    if (done) this.status = "settled";
    else this.pendingWork = Math.max(1, value);
    this.cachedRoute = null;
    return chargedWork;
  }

  private *planRoute(boats: readonly Entity[]): Generator<number, void> {
    const { search } = this;
    const { chart, risk } = this.problem;
    risk.fill(0);
    yield Math.ceil(risk.length / CELLS_CLEARED_PER_WORK);
    for (const boat of boats) yield addRisk(risk, chart, boat, this.zones);
    while (search.status === "searching") yield search.step();
    if (search.best.reached) this.smoothedCells = yield* smoothRouteInSlices(chart, search.best.cells, risk);
  }
}

function toValidCell(chart: Chart, name: "start" | "goal", point: SeaCell): number {
  if (point?.length === undefined) throw new TypeError(`${name} must be [x, y], not ${formatValue(point)}`);
  const [x, y] = point;
  if (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < chart.width && y < chart.height)
    return chart.getCell(x, y);
  throw new RangeError(`the ${name} ${x},${y} is not a cell of the ${chart.width} × ${chart.height} chart`);
}

/** Returns a copy, since the boat may move during the search. */
function validateBoat({ x, y, headingX, headingY, scale = 1, weight = 1 }: Entity, index: number): Entity {
  const boat = { x, y, headingX, headingY, scale, weight };
  if (Object.values(boat).every(Number.isFinite) && (headingX || headingY) && scale > 0 && weight >= 0)
    return boat;
  throw new RangeError(
    `boats[${index}] needs x, y, a headingX and headingY that are not both 0, a scale above 0 and a weight from 0; received ${formatFields(boat)}`,
  );
}
