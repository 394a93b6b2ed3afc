// Validates a wave planner's arguments, so that invalid input throws a clear error and never causes an endless search.
import { assertKnownKeys } from "../core/arguments.ts";
import type { Strain, WavePlanSeed, WaveProblem } from "./problem.ts";

const MAX_LINE_SIZE = 256;
const MAX_TIMING = 1e9;
const PROBLEM_KEYS = ["squads", "score", "scoreWork"];
const SQUAD_KEYS = ["lineSizes", "firstLine", "timing", "lane"];
const INITIAL_PLAN_KEYS = ["route", "timing", "strain"];

export function assertWaveProblem(problem: WaveProblem): void {
  assertKnownKeys("createWavePlanner: problem", problem, PROBLEM_KEYS);
  const { squads, score, scoreWork } = problem;
  if (!(squads?.length > 0)) throw new RangeError("a wave needs at least one squad");
  if (typeof score !== "function") throw new TypeError("a wave needs a score function");
  if (scoreWork !== undefined) assertWork("scoreWork", scoreWork);
  squads.forEach((squad, index) => {
    assertKnownKeys(`squads[${index}]`, squad, SQUAD_KEYS);
    const { lineSizes, firstLine = 0, timing = [] } = squad;
    assertIntegers(`squads[${index}].lineSizes`, lineSizes, 1, MAX_LINE_SIZE);
    assertInteger(`squads[${index}].firstLine`, firstLine, 0, lineSizes.length);
    timing.forEach((range, gene) => {
      if (range?.length !== 2) throw new TypeError(`squads[${index}].timing[${gene}] must be [min, max]`);
      assertInteger(`squads[${index}].timing[${gene}][0]`, range[0], -MAX_TIMING, MAX_TIMING);
      assertInteger(`squads[${index}].timing[${gene}][1]`, range[1], range[0], MAX_TIMING);
    });
  });
}

export function assertInitialPlans(initialPlans: readonly WavePlanSeed[], squadCount: number): void {
  for (const initialPlan of initialPlans) {
    if (initialPlan.length !== squadCount)
      throw new RangeError(
        `a seed must have genes for each of the ${squadCount} squads, not for ${initialPlan.length}`,
      );
    initialPlan.forEach((genes, index) => {
      assertKnownKeys(`a seed's [${index}]`, genes, INITIAL_PLAN_KEYS);
      const { route, timing = [] } = genes;
      assertIntegers(`a seed's [${index}].route`, route, -MAX_TIMING, MAX_TIMING);
      assertIntegers(`a seed's [${index}].timing`, timing, -MAX_TIMING, MAX_TIMING);
    });
  }
}

export function assertStrains(strains: readonly Strain[]): void {
  strains.forEach(({ lane, line, route, timing, infectability }, index) => {
    if (lane === undefined)
      throw new TypeError(`strains[${index}].lane is required; a squad's default lane is 0`);
    assertInteger(`strains[${index}].line`, line, 0, MAX_TIMING);
    assertIntegers(`strains[${index}].route`, route, 0, MAX_LINE_SIZE - 1);
    assertIntegers(
      `strains[${index}].timing`,
      timing?.map((value) => value ?? 0),
      -MAX_TIMING,
      MAX_TIMING,
    );
    assertInteger(`strains[${index}].infectability`, infectability, 0, 100);
  });
}

export function assertWork(name: string, work: number): void {
  if (!(work >= 0 && work < Infinity)) throw new RangeError(`${name} must be 0 or more, not ${work}`);
}

function assertIntegers(name: string, values: ArrayLike<number> | undefined, min: number, max: number): void {
  if (values?.length === undefined) throw new TypeError(`${name} must be a list of whole numbers`);
  for (let index = 0; index < values.length; index++)
    assertInteger(`${name}[${index}]`, values[index], min, max);
}

function assertInteger(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max)
    throw new RangeError(`${name} must be a whole number from ${min} to ${max}, not ${value}`);
}
