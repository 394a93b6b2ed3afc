import { expect, test } from "vitest";
import { fitGenome } from "../../../src/experiments/sea/fitter.ts";
import { createRandomCrossing, createHiddenGenome, applyGenomeRoutes } from "../../../bench/hidden-genome.ts";
import { computeBaselineScore } from "../../../src/experiments/sea/route-scorer.ts";
import { createGenomeScorer } from "../../../src/experiments/sea/trainer.ts";
import { ZoneRisk } from "../../../src/experiments/sea/zone-risk.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { TRAINED_GENOMES } from "../../../src/planners/sea/create.ts";
import { createRiskMap } from "../../../src/planners/sea/risk.ts";
import { createBayProblem, createRandomGenome } from "../../planners/sea/problems.ts";

const maps = ["a", "b"].map(createRandomCrossing);
const computeCloseness = (genes, routedMaps) =>
  createGenomeScorer({ preset: "paper", maps: routedMaps, ships: Infinity })(genes).closeness;

test("ZoneRisk equals the planners' risk map, for any zones and boats", () => {
  const random = new Random(1);
  const { chart } = createBayProblem();
  const boats = [
    { x: 44, y: 12, headingX: 0.6, headingY: -0.8 },
    { x: 50.5, y: 3.25, headingX: -1, headingY: 0, scale: 0.7, weight: 2.5 },
  ];
  const zoneRisk = new ZoneRisk(chart, boats);
  for (let trial = 0; trial < 8; trial++) {
    const { zones } = createRandomGenome(random);
    expect(zoneRisk.computeRiskMap(zones).join()).toBe(createRiskMap(chart, boats, zones).join());
  }
});

test("a hidden genome has closeness 0 to its own routes, and takes other routes without the boats", () => {
  for (const seed of ["a", "b", "c"]) {
    const hidden = createHiddenGenome(seed, maps);
    const routedMaps = applyGenomeRoutes(hidden, maps);
    const mapsWithoutBoats = routedMaps.map((map) => ({ ...map, entities: [] }));
    expect(computeCloseness(hidden, routedMaps)).toBe(0);
    expect(computeCloseness(hidden, mapsWithoutBoats)).toBeGreaterThan(100);
  }
});

test("a genome that misses a goal draws no routes", () => {
  expect(
    applyGenomeRoutes(TRAINED_GENOMES.paper, [{ ...createBayProblem(), entities: [], drawn: [] }]),
  ).toBeNull();
});

test("the fitter comes far closer to a hidden genome's routes than A*, or than it does without climbing", () => {
  const routedMaps = applyGenomeRoutes({ ...TRAINED_GENOMES.paper, heuristic: "diagonal" }, maps);
  const fitAndScore = (tries) =>
    computeCloseness(fitGenome("paper", routedMaps, "a", [{ climbers: 2, tries }]), routedMaps);
  const closeness = fitAndScore(120);
  expect(closeness).toBeLessThan(computeBaselineScore(routedMaps, "paperAStar").closeness / 4);
  expect(closeness).toBeLessThan(fitAndScore(0) / 2);
});
