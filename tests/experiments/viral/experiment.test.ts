import { expect, test } from "vitest";
import { judgeClaims, filterTrials } from "../../../src/experiments/viral/claims.ts";
import { summariseViralExperiment } from "../../../src/experiments/viral/experiment.ts";
import { HazardLane, LAYOUTS, computeOptimum } from "../../../src/experiments/viral/layouts.ts";
import { isOptimal, runViralJob, createViralJobs } from "../../../src/experiments/viral/trials.ts";

const STRAIGHT = new Uint8Array(8).fill(2);
const runJobs = (jobs) => jobs.flatMap((job) => runViralJob(job, () => 0));

test("a hazard's damage is proportional to the length walked inside it, and it does not block", () => {
  expect(new HazardLane([]).fitness(STRAIGHT)).toBeCloseTo(100 / 29.41, 9);
  expect(new HazardLane([[10, 0]]).fitness(STRAIGHT)).toBeCloseTo((100 - 5 * 3) / 29.41, 9);
  expect(new HazardLane([[10, 0.9]]).fitness(STRAIGHT)).toBeCloseTo((100 - 5 * 2.4) / 29.41, 9);
});

test("the optimum is the best of all 390,625 routes", () => {
  const [lane, route] = [new HazardLane(LAYOUTS.many), new Uint8Array(8)];
  let best = 0;
  for (let code = 0; code < 5 ** 8; code++) {
    for (let line = 0, rest = code; line < 8; line++, rest = (rest / 5) | 0) route[line] = rest % 5;
    best = Math.max(best, lane.fitness(route));
  }
  expect(computeOptimum(LAYOUTS.many).fitness).toBeCloseTo(best, 12);
});

test("the paper's size is 960 runs and 200 cases, and only the virus adds evaluations", () => {
  const trials = runJobs(createViralJobs(20, 1, 5));
  const { table, dynamic } = summariseViralExperiment(trials);
  expect(table.map(({ runs }) => runs)).toEqual(Array(48).fill(20));
  expect(dynamic.map(({ runs }) => runs)).toEqual(Array(8).fill(200));
  const hasExtraEvaluations = (variant) =>
    filterTrials(trials, { kind: "static", variant }).some(
      ({ evaluations, generation }) => evaluations > 8 * generation,
    );
  expect(["base", "mutation", "virus", "complete"].map(hasExtraEvaluations)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test("a run that is cut at its generation of convergence ends the same, and one cut sooner ends worse", () => {
  const job = { kind: "static", layout: "many", run: 1, seed: 3, generations: 60 };
  const [first] = runJobs([job]);
  expect(runJobs([{ ...job, generations: first.generation }])[0]).toEqual(first);
  expect(runJobs([{ ...job, generations: first.generation - 1 }])[0].fitness).toBeLessThan(first.fitness);
  expect(runJobs([{ ...job, seed: 4 }])[0]).not.toEqual(first);
});

test("after a new hazard, runs are scored on the new layout", () => {
  const trials = runJobs([{ kind: "dynamic", layout: "clear", run: 1, seed: 1, generations: 500 }]);
  expect(trials[0].optimum).toBeLessThan(100 / 29.41 - 0.01);
  expect(trials.every(({ fitness, optimum }) => fitness < optimum + 1e-9)).toBe(true);
  expect(trials.some(isOptimal)).toBe(true);
});

test("every verdict follows the data, in both directions", () => {
  const design = runJobs(createViralJobs(20, 1, 1));
  const computeVerdicts = (getOutcome) =>
    Object.fromEntries(
      judgeClaims(design.map((trial) => ({ ...trial, ...getOutcome(trial) }))).map(({ id, verdict }) => [
        id,
        verdict,
      ]),
    );
  const computePenalty = ({ kind, layout, variant, rates }) =>
    ({ complete: 0, virus: 2, mutation: 2, base: 4 })[variant] +
    Number(rates !== "80/5") +
    9 * Number(layout === "many" || kind === "restart");

  const asClaimed = computeVerdicts((trial) => {
    const isDynamic = trial.kind !== "static";
    const generation = isDynamic
      ? 1 + computePenalty({ ...trial, layout: "few" })
      : 20 + computePenalty(trial);
    return { fitness: trial.optimum, generation, ms: generation / 1000 };
  });
  const { fittest, ...rest } = asClaimed;
  expect(fittest).toBe("open");
  expect(Object.values(rest)).toEqual(Array(10).fill("held"));
  const onlyWinner = computeVerdicts(({ variant, rates, optimum }) => ({
    fitness: `${variant} ${rates}` === "complete 60/15" ? optimum : 1,
  }));
  expect(onlyWinner.fittest).toBe("held");

  const contrary = computeVerdicts((trial) => {
    const isDynamic = trial.kind !== "static";
    const share = isDynamic
      ? 0.9 -
        computePenalty({ ...trial, kind: "reset", layout: "few" }) / 100 +
        Number(trial.kind === "restart") / 100
      : 0.5 + computePenalty(trial) / 100;
    return { fitness: share * trial.optimum, generation: isDynamic ? 99 : 9, ms: 99 };
  });
  expect(Object.values(contrary)).toEqual(Array(11).fill("failed"));
});
