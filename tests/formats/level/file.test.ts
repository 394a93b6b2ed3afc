import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { assertFileSize, decodeJson, FormatError } from "../../../src/formats/reading.ts";
import { isSandbox } from "../../../src/sim/world/level.ts";
import { createWaypointGrid, readJson, runTicks, startSimulation } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";

const readFullSample = () => readJson("tests/samples/level-v1-full.json");
const encodeText = (text) => new TextEncoder().encode(text);

describe("version 1", () => {
  test("a level with only the required fields parses as a sandbox on open ground", () => {
    const level = parseLevel(readJson("tests/samples/level-v1-least.json"));
    expect([isSandbox(level), level.terrain.join("")]).toEqual([true, ".".repeat(16 * 9)]);
    expect(level).toMatchObject({
      crowd: 24,
      lanes: [{ id: "lane-1", kind: "land" }],
      towers: [{ level: 1 }],
    });
  });

  test("parseLevel preserves every field, and is idempotent", () => {
    const level = parseLevel(readFullSample());
    expect(level).toMatchObject(readFullSample());
    expect(level.waves[1].groups[1]).toEqual({
      creep: "shielded",
      count: 1,
      lane: "west",
      delaySeconds: 0,
      spacingSeconds: 1,
      toughness: 1,
    });
    expect(parseLevel(level)).toEqual(level);
  });
});

test.each([
  [(file) => delete file.width, "width: missing"],
  [(file) => (file.width = "14"), "width: expected number, received string"],
  [(file) => (file.height = 129), "height: Too big: expected number to be <=128"],
  [
    (file) => Object.assign(file, { version: 2, water: [] }),
    "version: 2 is newer than this Siegestrain reads",
  ],
  [(file) => (file.lanes[0].gaol = file.lanes[0].goal), "lanes[0].gaol: unknown field"],
  [(file) => (file.lanes[0].lines[1][2] = [3]), "lanes[0].lines[1][2]: expected [x, y]"],
  [
    (file) => (file.lanes[0].lines[1][2] = [3, 7.5]),
    "lanes[0].lines[1][2]: [3, 7.5] is off the 14 × 7 field",
  ],
  [(file) => (file.lanes[0].lines[1] = []), "lanes[0].lines[1]: Too small"],
  [(file) => (file.lanes[0].goal = [0.5, 3.5]), "lanes[0].goal: is the same point as the start"],
  [(file) => (file.lanes[0].goal = [13.5, 0.5]), "lanes[0]: water, rock or forest blocks every route"],
  [(file) => (file.towers[0].cell = [13, 3]), "lanes[0]: towers block every route"],
  [(file) => file.lanes.push(file.lanes[0]), 'lanes[1].id: another lane is already called "west"'],
  [(file) => (file.towers[0].type = "laser"), 'towers[0].type: expected one of "gun"'],
  [(file) => (file.towers[0].cell = [14, 0]), "towers[0].cell: [14, 0] is off the 14 × 7 field"],
  [(file) => (file.towers[0].cell = [0, 0]), "towers[0].cell: [0, 0] is forest"],
  [(file) => file.towers.push(file.towers[0]), "towers[1].cell: [6, 2] already holds a tower"],
  [(file) => file.terrain.pop(), "terrain: has 6 rows, but height is 7"],
  [(file) => (file.terrain[2] += "."), "terrain[2]: has 15 cells, but width is 14"],
  [(file) => (file.terrain[2] = "...x.........."), 'terrain[2]: unknown ground "x" in column 3'],
  [(file) => (file.waves[1].groups[0].lane = "east"), 'waves[1].groups[0].lane: no lane is called "east"'],
  [(file) => (file.waves[1].groups[0].count = 2000), "waves[1]: has 2001 creeps, and the limit is 2000"],
  [(file) => (file.crowd = 5), "crowd: is for sandboxes"],
  [(file) => (file.lanes[0].lines = createWaypointGrid(Array(65).fill(5), [3])), "lanes[0].lines: Too big"],
  [
    (file) => (file.lanes[0].lines = createWaypointGrid(Array(40).fill(5), Array(32).fill(3))),
    "lanes: have 40000 legs, and the limit is 30000",
  ],
])("the error for an invalid level names the field (%#)", (corrupt, message) => {
  const file = readFullSample();
  corrupt(file);
  expect(() => parseLevel(file)).toThrow(message);
});

test("a level with any one value mutated either plays or throws a FormatError", async () => {
  const outcomes = { played: 0, refused: 0 };
  await fc.assert(
    fc.property(createJsonMutations(readFullSample()), (file) => {
      try {
        const sim = startSimulation(parseLevel(file));
        sim.apply({ type: "startWave" });
        runTicks(sim, 20);
        outcomes.played++;
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
        outcomes.refused++;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(50);
});

test("a byte-order mark and CRLF line ends read like a clean file", () => {
  const text = JSON.stringify(readFullSample(), null, 2);
  expect(decodeJson(encodeText(`\uFEFF${text.replaceAll("\n", "\r\n")}`))).toEqual(readFullSample());
});

test("a file that is not UTF-8, not JSON or too large is rejected with the cause", () => {
  expect(() => decodeJson(Buffer.from(JSON.stringify(readFullSample()), "latin1"))).toThrow("not UTF-8");
  expect(() => decodeJson(encodeText('{\n  "version": 1,\n}'))).toThrow("not valid JSON");
  expect(() => assertFileSize(5 * 1024 * 1024, 4)).toThrow("the file is 5.0 MB, and the limit is 4 MB");
});
