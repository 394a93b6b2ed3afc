import { describe, expect, test } from "vitest";
import { encodeGenome, parseGenome } from "../../../src/formats/sea/genome-file.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { GENOME_PRESETS } from "../../../src/planners/core/planner-names.ts";
import { readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";
import {
  createOpenSea,
  createSeaProblem,
  createRandomGenome,
  runPlanner,
} from "../../planners/sea/problems.ts";

const readSample = (preset) => readJson(`tests/samples/genome-v1-${preset}.json`);

function expectReachesGoal({ preset, genes }) {
  expect(
    runPlanner(createSeaProblem(createOpenSea(12, 8), [0, 0], [11, 5]), { planner: preset, genome: genes })
      .reached,
  ).toBe(true);
}

describe.each(GENOME_PRESETS)("a genome for %s", (preset) => {
  test("of version 1 parses without loss, and plans a route to the goal", () => {
    expect(parseGenome(readSample(preset))).toEqual(readSample(preset));
    expectReachesGoal(parseGenome(readSample(preset)));
  });

  test("as shipped is a valid file", () => {
    expect(parseGenome(readJson(`assets/genomes/${preset}.json`)).preset).toBe(preset);
  });

  test("with any one value mutated plans a route to the goal or is rejected", async () => {
    await expectValidOrFormatError(createJsonMutations(readSample(preset)), parseGenome, expectReachesGoal);
  });
});

test("random genomes round-trip through encodeGenome and parseGenome", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 50; trial++) {
    const genes = createRandomGenome(random);
    expect(parseGenome(JSON.parse(encodeGenome("gamma", genes))).genes).toEqual(genes);
  }
});

const overrideGenes = (genes) => ({
  ...readSample("paper"),
  genes: { ...readSample("paper").genes, ...genes },
});

test.each([
  ["this is not a genome", []],
  ["it names no format", readJson("tests/samples/level-v1-least.json")],
  [
    "version: 2 is newer than this Siegestrain reads",
    { ...readSample("gamma"), version: 2, preset: "delta", more: 1 },
  ],
  ['preset: expected "gamma", "paper" or "paper-literal"', { ...readSample("paper"), preset: "astar" }],
  ["genes.goalField: missing", { ...readSample("paper"), preset: "gamma" }],
  ["genes.greed: unknown field", overrideGenes({ greed: 1 })],
  ['genes.heuristic: expected one of "euclidean"', overrideGenes({ heuristic: "octile" })],
  ["genes.multiplier: expected one of 1|2|3|4", overrideGenes({ multiplier: 5 })],
  [/genes\.zones: .*16/, overrideGenes({ zones: [1, 2, 3] })],
  [/genes\.zones\[0\]: .*16/, overrideGenes({ zones: Array(16).fill(17) })],
])("an invalid genome is rejected with: %s", (expectedMessage, data) => {
  expectFormatError(() => parseGenome(data), expectedMessage);
});
