// A score that depends on history, which no cost for each cell can express.
import { computeSpread } from "../src/experiments/statistics.ts";
import { createCrowd, GridCrowd } from "../src/planners/crowd/crowd.ts";
import { randomiseRoute } from "../src/planners/lanes/operators.ts";
import { LaneSearch } from "../src/planners/lanes/search.ts";
import { Random } from "../src/planners/core/random.ts";
import { getCrowdOptions, runFrames, traverseCells, moveAlongRoute } from "../tests/fixtures/crowd.ts";
import { CELLS_PER_FRAME, createFlowField, createGridScene, hasArrived, SIZE } from "./grid-scene.ts";
import { atLeast, mean, toPercent, round, type Section } from "./report.ts";

const QUOTA = 30_000;
const STANDING_FRAMES = 120;
/** A touch of poison hurts for this many cells of walking. A second touch starts the count again. */
const LINGER_CELLS = 25;
const POISON_HARM = 3;
/**
 * Weights that the baseline adds to a poisoned cell's cost. Each map is played with each, and the best result is used.
 */
const POISON_WEIGHTS = [1, 3, 6, 12, 25, 50, 100];

/** Adds pools of poison. The returned `score` is the negated sum of a route's cost and its poison harm. */
export function addPoison(scene) {
  const poison = new Uint8Array(SIZE * SIZE);
  scene.patches(170, 12, poison, 1);
  const accumulateHarm = (state, points) => {
    traverseCells(points, (x, y, length) => {
      if (poison[y * SIZE + x]) state.lingers = LINGER_CELLS;
      state.harm += length * scene.cost(x, y) + POISON_HARM * Math.min(length, state.lingers);
      state.lingers = Math.max(0, state.lingers - length);
    });
    return state.harm;
  };
  for (const unit of scene.units) Object.assign(unit, { lingers: 0, harm: 0 });
  const score = (points, { lingers }) => -accumulateHarm({ lingers, harm: 0 }, points);
  return { poison, suffer: accumulateHarm, score };
}

/** The control for the GA: random routes through the same lanes, a generation's worth at a time. */
class RandomPlanner extends LaneSearch {
  private readonly random;
  private readonly trial = new Uint8Array(this.lineCount);
  private tries = 0;

  constructor(problem, seed) {
    super(problem);
    this.random = new Random(seed);
  }

  protected resume() {}

  getMaxStepWork() {
    return this.breedingWork;
  }

  step() {
    randomiseRoute(this.trial, this.lineSizes, 0, this.random);
    this.evaluate(this.trial);
    this.generations = Math.floor(++this.tries / 12);
    return this.getMaxStepWork();
  }
}

/** The mean harm along each unit's route. */
const computePlannedHarm = ({ units, score }, getRoute) =>
  mean(units.map((unit) => -score([[unit.x, unit.y], ...getRoute(unit)], unit)));

function measureStandingHarm(scene, crowd) {
  runFrames(crowd, STANDING_FRAMES);
  return computePlannedHarm(scene, (unit) => crowd.routeOf(unit));
}

/** The mean harm that units really take, if they set off at once and plan as they go. */
function measureWalkingHarm(scene, crowd) {
  for (let walking = scene.units; walking.length > 0;) {
    crowd.update();
    for (const unit of walking) {
      const from = [unit.x, unit.y];
      moveAlongRoute(unit, crowd.routeOf(unit), CELLS_PER_FRAME);
      scene.suffer(unit, [from, [unit.x, unit.y]]);
      if (hasArrived(scene, unit)) crowd.remove(unit);
    }
    walking = walking.filter((unit) => !hasArrived(scene, unit));
  }
  return mean(scene.units.map(({ harm }) => harm));
}

const createWeightedCost = (scene, weight) => (x, y) =>
  scene.cost(x, y) + weight * scene.poison[y * SIZE + x];
const computeFlowFieldHarm = (scene, weight) =>
  computePlannedHarm(scene, createFlowField(scene, createWeightedCost(scene, weight)));

const CROWDS = {
  "crowd, no score": (options) => createCrowd({ ...options, score: undefined }),
  "GA off: detours only": (options) => new GridCrowd(options, null),
  "GA off: random lanes": (options) => new GridCrowd(options, (lane, seed) => new RandomPlanner(lane, seed)),
  "GA on": createCrowd,
};

/** A mean with its standard error, which is not a 95% interval. */
function formatMeanWithError(shares) {
  return `${toPercent(mean(shares))} ± ${toPercent(computeSpread(shares).deviation / Math.sqrt(shares.length))}`;
}

function compareCrowds(seed, { name, maps, units, isPriced, harmOf }): Section {
  const harms = Array.from({ length: maps }, (_, map) => {
    const createScene = () => {
      const scene = createGridScene(`${seed} ${map}`, units);
      return { ...scene, ...addPoison(scene) };
    };
    const weights = isPriced ? POISON_WEIGHTS : [0];
    const fieldHarms = weights.map((weight) => computeFlowFieldHarm(createScene(), weight));
    const weight = weights[fieldHarms.indexOf(Math.min(...fieldHarms))];
    const crowdHarms = Object.values(CROWDS).map((create) => {
      const scene = createScene();
      const crowd = create({
        ...getCrowdOptions(scene),
        cost: createWeightedCost(scene, weight),
        quota: QUOTA,
      });
      for (const unit of scene.units) crowd.add(unit);
      return harmOf(scene, crowd);
    });
    return [Math.min(...fieldHarms), ...crowdHarms];
  });
  const computeSavings = (rowIndex, baselineIndex) =>
    harms.map((byRow) => 1 - byRow.at(rowIndex) / byRow.at(baselineIndex));
  return {
    title: `Poison that lingers, ${name}: ${maps} maps, ${units} units, quota ${QUOTA}; ± is one standard error`,
    rows: ["flow field", ...Object.keys(CROWDS)].map((routes, row) => ({
      routes,
      harm: round(mean(harms.map((byRow) => byRow[row])), 1),
      "% less than the field": formatMeanWithError(computeSavings(row, 0)),
      "GA's % less than this": formatMeanWithError(computeSavings(-1, row)),
    })),
    targets: [atLeast("less harm than the flow field", toPercent(mean(computeSavings(-1, 0))), 0.1, "%")],
  };
}

export const measureGridPoison = (seed): Section[] => [
  compareCrowds(seed, {
    name: "standing",
    maps: 20,
    units: 40,
    isPriced: false,
    harmOf: measureStandingHarm,
  }),
  compareCrowds(seed, {
    name: "priced into cost",
    maps: 6,
    units: 40,
    isPriced: true,
    harmOf: measureStandingHarm,
  }),
];

export const measureGridPoisonWalk = (seed): Section =>
  compareCrowds(seed, { name: "walking", maps: 8, units: 40, isPriced: false, harmOf: measureWalkingHarm });
