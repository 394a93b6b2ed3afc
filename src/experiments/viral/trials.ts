// The runs of sections IV and V of the viral GA paper.
import type { Clock } from "../../match/loop/meter.ts";
import { PaperPlanner } from "../../planners/lanes/paper.ts";
import { Random } from "../../planners/core/random.ts";
import type { Point } from "../../sim/world/level.ts";
import {
  HazardLane,
  LAYOUT_NAMES,
  type LayoutName,
  LAYOUTS,
  LINE_COUNT,
  computeOptimum,
  getWaypointPosition,
} from "./layouts.ts";

export const PAPER_RUNS = 20;
/** The paper does not say how long a run is. This is five of its frames. */
export const DEFAULT_GENERATIONS = 2000;
/** So that the paper's 20 runs come with its 200 dynamic cases. */
export const CASES_PER_RUN = 10;

const VARIANTS = {
  base: { customMutation: false, virus: false },
  mutation: { customMutation: true, virus: false },
  virus: { customMutation: false, virus: true },
  complete: { customMutation: true, virus: true },
} as const;
export type Variant = keyof typeof VARIANTS;
export const VARIANT_NAMES = Object.keys(VARIANTS) as Variant[];

/** Crossover and mutation, in percent. */
export const RATES = ["60/5", "60/15", "80/5", "80/15"] as const;
export type Rates = (typeof RATES)[number];
/** The one tested pair that lies in the range that the paper recommends. The dynamic cases use it. */
export const RECOMMENDED_RATES: Rates = "80/5";

/** A new hazard lies up to this far from its waypoint, each way. */
const HAZARD_JITTER = 0.75;
/** Mirror-image routes differ in fitness by rounding alone. */
const FITNESS_EPSILON = 1e-9;

export interface ViralJob {
  readonly kind: "static" | "dynamic";
  readonly layout: LayoutName;
  /** Counts runs, or dynamic cases, from 1. */
  readonly run: number;
  readonly seed: number;
  readonly generations: number;
}

export interface Trial {
  /** After a new hazard, `reset` goes on as in section IV-D, and `restart` begins again from random routes. */
  readonly kind: "static" | "reset" | "restart";
  readonly layout: LayoutName;
  readonly variant: Variant;
  readonly rates: Rates;
  readonly run: number;
  readonly fitness: number;
  readonly optimum: number;
  /** These three are counted up to the moment that the run's best route was found. */
  readonly generation: number;
  readonly evaluations: number;
  readonly ms: number;
}

type Convergence = Pick<Trial, "fitness" | "generation" | "evaluations" | "ms">;

export function isOptimal({ fitness, optimum }: Trial): boolean {
  return fitness >= optimum - FITNESS_EPSILON;
}

/** In an order that keeps the design balanced, so that a part of the results is a smaller experiment. */
export function createViralJobs(runs: number, seed: number, generations: number): ViralJob[] {
  return Array.from({ length: runs }, (_, index): ViralJob[] => [
    ...LAYOUT_NAMES.map((layout) => ({ kind: "static" as const, layout, run: index + 1, seed, generations })),
    ...Array.from({ length: CASES_PER_RUN }, (_, offset) => {
      const caseIndex = index * CASES_PER_RUN + offset;
      const layout = LAYOUT_NAMES[caseIndex % LAYOUT_NAMES.length];
      return { kind: "dynamic" as const, layout, run: caseIndex + 1, seed, generations };
    }),
  ]).flat();
}

let isWarm = false;

/** A job runs every variant, so machine load affects all variants equally. */
export function runViralJob(job: ViralJob, clock: Clock = () => performance.now()): Trial[] {
  // Until the engine has compiled the planner, whichever variant came first would look slow.
  if (!isWarm) runStaticTrials({ ...job, generations: 300 }, () => performance.now());
  isWarm = true;
  return job.kind === "static" ? runStaticTrials(job, clock) : runDynamicTrials(job, clock);
}

function runStaticTrials(job: ViralJob, clock: Clock): Trial[] {
  const { layout, run } = job;
  const lane = new HazardLane(LAYOUTS[layout]);
  const optimum = computeOptimum(LAYOUTS[layout]).fitness;
  return RATES.flatMap((rates) =>
    VARIANT_NAMES.map((variant): Trial => {
      const convergence = measureConvergence(
        createTrialPlanner(lane, variant, rates, job),
        lane,
        job.generations,
        clock,
      );
      return { kind: "static", layout, variant, rates, run, optimum, ...convergence };
    }),
  );
}

/** A hazard appears by a waypoint of the best route, so that every case forces the route to change. */
function generateHazard({ layout, run, seed }: ViralJob): { line: number; hazard: Point } {
  const random = new Random(`hazard ${seed} ${run}`);
  const line = random.nextInt(LINE_COUNT);
  const [x, y] = getWaypointPosition(line, computeOptimum(LAYOUTS[layout]).route[line]);
  const sampleJitter = (): number => (2 * random.nextFloat() - 1) * HAZARD_JITTER;
  return { line, hazard: [x + sampleJitter(), y + sampleJitter()] };
}

function runDynamicTrials(job: ViralJob, clock: Clock): Trial[] {
  const { layout, run, generations } = job;
  const { line, hazard } = generateHazard(job);
  const optimum = computeOptimum([...LAYOUTS[layout], hazard]).fitness;
  const rates = RECOMMENDED_RATES;
  return VARIANT_NAMES.flatMap((variant) => {
    const lane = new HazardLane(LAYOUTS[layout]);
    const converged = createTrialPlanner(lane, variant, rates, job);
    measureConvergence(converged, lane, generations, clock);
    lane.addHazard(hazard);
    converged.notify({ nearestLine: line });
    return (["reset", "restart"] as const).map((kind): Trial => {
      const planner = kind === "reset" ? converged : createTrialPlanner(lane, variant, rates, job, kind);
      return {
        kind,
        layout,
        variant,
        rates,
        run,
        optimum,
        ...measureConvergence(planner, lane, generations, clock),
      };
    });
  });
}

/** Every trial has its own random stream, since the tests take them to be independent. */
function createTrialPlanner(
  lane: HazardLane,
  variant: Variant,
  rates: Rates,
  job: ViralJob,
  purpose = "",
): PaperPlanner {
  const [crossoverRate, mutationRate] = rates.split("/").map((percent) => Number(percent) / 100);
  const seed = [job.seed, job.kind, job.layout, job.run, variant, rates, purpose].join(" ");
  return new PaperPlanner(lane, {
    ...VARIANTS[variant],
    crossoverRate,
    mutationRate,
    seed,
    patience: Infinity,
  });
}

function measureConvergence(
  planner: PaperPlanner,
  lane: HazardLane,
  generations: number,
  clock: Clock,
): Convergence {
  const [firstGeneration, firstEvaluation, startMs] = [planner.generations, lane.evaluations, clock()];
  let convergence = { fitness: -Infinity, generation: 0, evaluations: 0, ms: 0 };
  while (planner.generations < firstGeneration + generations) {
    const generation = planner.generations - firstGeneration + 1;
    planner.step();
    if (planner.bestFitness <= convergence.fitness + FITNESS_EPSILON) continue;
    const evaluations = lane.evaluations - firstEvaluation;
    convergence = { fitness: planner.bestFitness, generation, evaluations, ms: clock() - startMs };
  }
  return convergence;
}
