import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importFile } from "../../src/import/import-file.ts";
import { QuestionError } from "../../src/import/questions.ts";
import { Match } from "../../src/match/loop/match.ts";
import { computeCentroid, simplifyPath } from "../../src/sim/navigation/polyline.ts";
import {
  createBrushMask,
  formatLaneEnds,
  listGrassCells,
  interpretMap,
  createPaintedMap,
  parsePoints,
} from "../fixtures/painted-roads.ts";
import { toFileBytes, createPointObject, createPolyline } from "../fixtures/tiled-maps.ts";
import { repeatWhile } from "../fixtures/loops.ts";

const BENT_ROAD = "0,2 4,2 4,6 10,6 10,4 15,4";
const createMap = (layers) => createPaintedMap(16, 9, { ground: () => 1, ...layers });
const paintRoad = (...lines) => {
  const isRoad = createBrushMask(1, ...lines);
  return (x, y) => 2 * isRoad(x, y);
};
const toCentres = (cells) => parsePoints(cells).map(([x, y]) => [x + 0.5, y + 0.5]);

function importFixture(name, answers = {}, options = {}) {
  const bytes = readFileSync(new URL(`../fixtures/roads/${name}`, import.meta.url));
  return importFile(name, bytes, { answers, ...options });
}

/** For each lane, the cells of its start, its bends and its goal. */
function getLaneCorners({ level }) {
  return level.lanes.map(({ start, lines, goal }) =>
    simplifyPath(
      [start, ...lines.map((line) => computeCentroid([line[0], line.at(-1)])), goal],
      0.2,
      Infinity,
    )
      .map(([x, y]) => [x - 0.5, y - 0.5].map((value) => Number(value.toFixed(1)) + 0))
      .join(" "),
  );
}

/** The share of creep positions, over the ticks of the first wave with no tower, that lie on the road. */
function measureRoadShare({ level, view }) {
  const match = new Match(level, 1);
  match.issue({ type: "startWave" });
  const samples = [];
  repeatWhile(
    () => match.world.waveRunning && match.world.outcome === "unfinished",
    () => {
      match.tick();
      for (const { x, y } of match.world.creeps)
        samples.push(view.road.includes(Math.floor(y) * level.width + Math.floor(x)));
    },
  );
  return samples.filter(Boolean).length / samples.length;
}

function getQuestion(runImport) {
  try {
    runImport();
  } catch (error) {
    if (error instanceof QuestionError) return error.question.asks;
    throw error;
  }
}

test.each([
  ["pads-in-spawn-layer.tmx", {}, BENT_ROAD],
  ["target-in-spawn-layer.ldtk", {}, BENT_ROAD],
  ["waypoints-on-corners.tmx", {}, BENT_ROAD],
  ["touching-hairpin.tmx", {}, "0,5 6,5 6,1 7,1 7,7 11,7"],
  ...[{}, { road: ["2"] }].map((answers) => [
    "stream-across-road.tmx",
    answers,
    "1,0 1,2 8,2 8,4 1,4 1,7 8,7 8,9",
  ]),
  ...[{}, { build: ["40"] }].map((answers) => [
    "pads-beside-road.csv",
    answers,
    "0,6 3,6 3,1 5,1 5,8 9,8 9,2 12,2 12,6 15,6",
  ]),
])("%s with the answers %j has one lane, and only its cells are paved", (name, answers, corners) => {
  const result = importFixture(name, answers);
  expect(getLaneCorners(result)).toEqual([corners]);
  const isRoad = createBrushMask(1, corners);
  expect(result.level.terrain.map((row) => [...row].map((symbol) => symbol === "="))).toEqual(
    result.level.terrain.map((row, y) => [...row].map((_, x) => isRoad(x, y))),
  );
});

describe("creeps stay on a road that is one cell wide", () => {
  test.each(["one-tile-road.tmx", "answer-moved.tmx"])("in %s", (name) => {
    expect(measureRoadShare(importFixture(name))).toBeGreaterThanOrEqual(0.95);
  });

  test.each([
    ["under a polyline", { road: paintRoad(BENT_ROAD), path: [createPolyline(toCentres(BENT_ROAD))] }],
    [
      "of unnamed tiles under a polyline",
      { art: paintRoad(BENT_ROAD), path: [createPolyline(toCentres(BENT_ROAD))] },
    ],
    ["with a crossing", { road: paintRoad("0,5 11,5 11,1 6,1 6,8") }],
    ["with a diagonal", { road: paintRoad("0,1 3,1 9,7 15,7") }],
    ["with a staircase", { road: paintRoad("0,1 3,1 3,2 4,2 4,3 5,3 5,4 6,4 6,5 7,5 7,6 15,6") }],
  ])("%s", (_, layers) => {
    expect(measureRoadShare(importFile("map.tmj", toFileBytes(createMap(layers))))).toBeGreaterThanOrEqual(
      0.95,
    );
  });

  test("unless roadWidth is given", () => {
    expect(importFixture("one-tile-road.tmx").roadWidth).toBe(1);
    const [line] = importFixture("one-tile-road.tmx", {}, { roadWidth: 3 }).level.lanes[0].lines;
    expect([line[0][1], line.at(-1)[1]]).toEqual([1.3, 3.7]);
  });
});

test("a touching hairpin is followed where one rotated tile makes every straight", () => {
  const corners = "0,5 6,5 6,1 7,1 7,5 15,5";
  const isRoad = createBrushMask(1, corners);
  const road = (x, y) => isRoad(x, y) * (corners.split(" ").slice(1, -1).includes(`${x},${y}`) ? 3 : 2);
  expect(getLaneCorners(interpretMap(createMap({ road })))).toEqual([corners]);
});

test.each([
  ["top left", 0],
  ["bottom left", 1],
])("waypoints on the %s corners of unnamed road tiles are centred", (_, offsetY) => {
  const path = parsePoints(BENT_ROAD).map(([x, y]) => createPointObject([x, y + offsetY]));
  expect(getLaneCorners(interpretMap(createMap({ art: paintRoad(BENT_ROAD), path })))).toEqual([BENT_ROAD]);
});

test.each([
  ["unnamed pads", parsePoints("6.5,1.5 6.5,4.5 8.5,5.5").map((cell) => createPointObject(cell))],
  ["a base", [createPointObject([0.5, 2.5]), createPointObject([15.5, 4.5], { name: "Base" })]],
  [
    "other named objects",
    [createPointObject([0.5, 2.5], { name: "spawn" }), createPointObject([15.5, 4.5], { name: "Princess" })],
  ],
])("%s in a spawn layer add no start", (_, spawn) => {
  expect(getLaneCorners(interpretMap(createMap({ road: paintRoad(BENT_ROAD), spawn })))).toEqual([BENT_ROAD]);
});

describe("the importer asks", () => {
  test("for the start where a lone E may be either end", () => {
    expect(getQuestion(() => importFixture("../file-kinds/e-is-the-entrance.txt", { road: ["#"] }))).toBe(
      "starts",
    );
    const answers = { road: ["#"], starts: [[0, 2]], goals: [[14, 4]] };
    expect(getLaneCorners(importFixture("../file-kinds/e-is-the-entrance.txt", answers))).toEqual([
      "0,2 4,2 4,6 10,6 10,4 14,4",
    ]);
  });

  test.each([
    ["goals", "every end is a start", { road: paintRoad(BENT_ROAD) }, { starts: parsePoints("0,2 15,4") }],
    ["goals", "the start is in mid-road", { road: paintRoad(BENT_ROAD) }, { starts: [[7, 6]] }],
    [
      "goals",
      "the road has an exit and a dead end",
      { road: paintRoad("0,4 12,4", "6,4 6,0") },
      { starts: [[0, 4]] },
    ],
    ["starts", "neither end is at the edge", { road: paintRoad("3,3 12,3 12,6") }, {}],
    [
      "starts",
      "only a dead end is unmarked",
      { road: paintRoad("0,4 11,4"), exit: [createPointObject([0.5, 4.5])] },
      {},
    ],
  ])("for the %s where %s", (expected, _, layers, answers) => {
    expect(getQuestion(() => interpretMap(createMap(layers), answers))).toBe(expected);
  });

  test("for the road where a drawn path is off it, and either answer is applied", () => {
    const map = createMap({ art: paintRoad(BENT_ROAD), path: [createPolyline(toCentres("0,8 15,8"))] });
    expect(getQuestion(() => interpretMap(map))).toBe("road");
    expect(getLaneCorners(interpretMap(map, { road: ["2"] }))).toEqual([BENT_ROAD]);
    expect(formatLaneEnds(interpretMap(map, { starts: [[0, 8]] }).level)).toEqual(["0.5,8.5 to 15.5,8.5"]);
  });
});

describe("an answer is applied exactly, or rejected", () => {
  test("on a road with wide ends", () => {
    const { level } = importFixture("answer-moved.tmx", { starts: [[1, 1]], goals: [[14, 7]] });
    expect(formatLaneEnds(level)).toEqual(["1.5,1.5 to 14.5,7.5"]);
  });

  test.each([
    ["a painted road", { road: paintRoad(BENT_ROAD) }],
    ["a fork", { road: paintRoad(BENT_ROAD, "7,6 7,0") }],
    ["a polyline", { path: [createPolyline(toCentres(BENT_ROAD))] }],
    ["two polylines", { path: ["0,1 15,1", "0,7 15,7"].map((cells) => createPolyline(toCentres(cells))) }],
    ["waypoints", { path: toCentres(BENT_ROAD).map((centre) => createPointObject(centre)) }],
    ["an open field", {}],
  ])("for any start and goal on %s", async (_, layers) => {
    const cell = fc.tuple(fc.nat(15), fc.nat(8));
    let appliedCount = 0;
    const checkAnswer = (start, goal) =>
      void getQuestion(() => {
        const { level } = interpretMap(createMap(layers), { starts: [start], goals: [goal] });
        expect(new Set(formatLaneEnds(level))).toEqual(new Set([toCentres(`${start} ${goal}`).join(" to ")]));
        appliedCount++;
      });
    await fc.assert(fc.property(cell, cell, checkAnswer), { seed: 1, numRuns: 25 });
    expect(appliedCount).toBeGreaterThan(8);
  });

  test("so that the build tiles are the only building ground, even beside a wide road", () => {
    const map = createPaintedMap(26, 20, {
      ground: (_, y) => (y < 2 ? 3 : 1),
      road: (_, y) => 2 * (y > 7 && y < 15),
    });
    expect(listGrassCells(interpretMap(map, { build: ["3"] }).level)).toHaveLength(52);
  });

  test("so that a build tile is never a bridge", () => {
    const map = createMap({
      road: paintRoad("0,4 6,4", "8,4 15,4"),
      pads: (x, y) => 5 * (x === 7 && y === 4),
    });
    expect(getQuestion(() => interpretMap(map, { build: ["5"], starts: [[0, 4]], goals: [[15, 4]] }))).toBe(
      "road",
    );
  });

  test("so that tiles which make a whole road get no variants", () => {
    const art = (x, y) => ({ 3: 4, 4: 2 + (x % 2), 5: 5 })[y] ?? 1;
    expect(interpretMap(createMap({ art }), { road: ["2", "3"] }).view.road).toHaveLength(16);
  });

  test.each([
    [{ road: ["2", "99"] }, 'the map has no tile "99", which was given as road'],
    [{ build: ["1", "99"] }, 'the map has no tile "99", which was given as building ground'],
    [{ road: ["2"], build: ["2"] }, "tile 2 was given as both road and building ground"],
    [{ goals: [[15, 0]], starts: [[0, 8]] }, "cell 0,8 is not near the road"],
    [{ build: ["5"] }, "every tile 5 is under the road, or within 3 cells of a start or a goal"],
  ])("with the cause, for %j", (answers, expectedMessage) => {
    const map = createMap({ road: paintRoad("0,2 15,2"), pads: (x, y) => 5 * (x === 1 && y === 1) });
    expect(() => interpretMap(map, answers)).toThrow(expectedMessage);
  });
});
