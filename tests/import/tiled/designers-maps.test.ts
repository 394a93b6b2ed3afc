import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decodeTmx } from "../../../src/formats/tiled/tmx.ts";
import {
  createBrushMask,
  passesThroughPoints,
  formatLaneEnds,
  listGrassCells,
  interpretMap,
  createPaintedMap,
  parsePoints,
} from "../../fixtures/painted-roads.ts";
import { createPointObject, createPolyline, createSquareObject } from "../../fixtures/tiled-maps.ts";

const importFixture = (name) =>
  interpretMap(
    decodeTmx(readFileSync(new URL(`../../fixtures/designers-maps/${name}.tmx`, import.meta.url), "utf8")),
  );
const createMap = (layers, fields = {}) => createPaintedMap(20, 12, layers, fields);
const createProperty = (name, value, type = "string") => ({ properties: [{ name, value, type }] });

test.each([
  ["painted-road-only", ["0.5,2.5 to 19.5,7.5"], "9.5,2.5 9.5,7.5", [/direction is a guess/]],
  ["painted-road-with-ends", ["0.5,2.5 to 19.5,7.5"], "9.5,2.5 9.5,7.5", []],
  ["ends-in-own-layers", ["0.5,8.5 to 13.5,9.5"], "6.5,8.5 6.5,1.5 13.5,1.5", []],
  ["waypoint-boxes-65px", ["0.5,8.5 to 19.5,8.5"], "6.5,1.5 13.5,1.5", []],
  ["class-property-links", ["0.5,8.5 to 19.5,8.5"], "6.5,1.5 13.5,1.5", []],
  ["polyline-drawn-backwards", ["0.5,5.5 to 19.5,5.5"], "10,5.5", []],
  ["path-named-edge", ["0,1.5 to 20,1.5", "0,5.5 to 20,5.5"], "10,1.5", []],
])("%s imports with the expected lanes and warnings", (name, ends, pointsText, expectedWarnings) => {
  const { level, warnings } = importFixture(name);
  expect(formatLaneEnds(level)).toEqual(ends);
  expect(passesThroughPoints(level.lanes[0], pointsText, 0.1)).toBe(true);
  expect(warnings).toEqual(expectedWarnings.map((pattern) => expect.stringMatching(pattern)));
});

describe("waypoints", () => {
  const CORNERS = "2,9 6,9 6,2 13,2 13,9 17,9";
  const corners = parsePoints(CORNERS);
  const shuffledIndices = [3, 0, 5, 1, 4, 2];
  const createBox = ([x, y], fields = {}) =>
    createSquareObject([x - 1.5, y - 1.5], { width: 30, height: 30, ...fields });
  const createNumberedPoints = (indices) =>
    indices.map((index) => createPointObject(corners[index], { name: `wp${index}` }));
  const createUnnamedPoints = (from, to) =>
    corners.slice(from, to).map((position) => createPointObject(position));

  test.each([
    ["large boxes", { path: corners.map((position) => createBox(position)) }],
    ["tile objects", { path: corners.map(([x, y]) => createSquareObject([x - 0.5, y + 0.5], { gid: 1 })) }],
    [
      "letters",
      { path: shuffledIndices.map((index) => createPointObject(corners[index], { name: "ABCDEF"[index] })) },
    ],
    [
      "a property",
      {
        path: shuffledIndices.map((index) =>
          createPointObject(corners[index], createProperty("waypoint_id", index, "int")),
        ),
      },
    ],
    [
      "references",
      {
        path: shuffledIndices.map((index) =>
          createBox(corners[index], {
            id: index + 1,
            ...createProperty("target", (index + 2) % 7, "object"),
          }),
        ),
      },
    ],
    [
      "numbers across layers",
      { "path west": createNumberedPoints([0, 1, 2]), "path east": createNumberedPoints([3, 4, 5]) },
    ],
    [
      "a layer for each",
      Object.fromEntries(
        shuffledIndices.map((index) => [`Waypoint ${index + 8}`, [createPointObject(corners[index])]]),
      ),
    ],
    [
      "ends in large boxes elsewhere",
      { path: createUnnamedPoints(1, 5), spawn: [createBox(corners[0])], exit: [createBox(corners[5])] },
    ],
    [
      "numbered ends",
      {
        path: [
          createPointObject(corners[5], { name: "exit1" }),
          ...createNumberedPoints([1, 2, 3, 4]),
          createPointObject(corners[0], { name: "spawn2" }),
        ],
      },
    ],
    [
      "the wrong way round",
      {
        path: createUnnamedPoints(0, 6).reverse(),
        things: [createPointObject(corners[0], { name: "start" })],
      },
    ],
    [
      "a player's start at the goal",
      { path: createUnnamedPoints(0, 6), things: [createPointObject(corners[5], { name: "PlayerStart" })] },
    ],
  ])("as %s make one lane through every corner", (_, layers) => {
    const { level } = interpretMap(createMap(layers));
    expect(formatLaneEnds(level)).toEqual(["2,9 to 17,9"]);
    expect(passesThroughPoints(level.lanes[0], CORNERS, 0.1)).toBe(true);
  });

  test("make a lane for each value of a path property", () => {
    const path = parsePoints("0,3 0,9 20,3 20,9").map((position) =>
      createPointObject(position, createProperty("lane", position[1], "int")),
    );
    expect(formatLaneEnds(interpretMap(createMap({ path })).level)).toEqual(["0,3 to 20,3", "0,9 to 20,9"]);
  });

  test("with a Direction property extend the lane to the map's edge", () => {
    const path = [
      createPointObject([5, 12], createProperty("Direction", "UP")),
      createPointObject([5, 4], createProperty("Direction", "RIGHT")),
    ];
    expect(formatLaneEnds(interpretMap(createMap({ path })).level)).toEqual(["5,12 to 20,4"]);
  });

  test("with duplicate numbers give a warning", () => {
    const path = [1, 2, 2, 3].map((number, index) =>
      createPointObject(corners[index], { name: `wp${number}` }),
    );
    expect(interpretMap(createMap({ path })).warnings).toEqual([expect.stringContaining("the same number")]);
  });

  test("are not made from adjoining rectangles, which are traced as a road", () => {
    const road = [
      createSquareObject([0, 2], { width: 100 }),
      createSquareObject([9, 7], { width: 110 }),
      createSquareObject([9, 2], { height: 60 }),
    ];
    expect(
      passesThroughPoints(
        interpretMap(createMap({ road })).level.lanes[0],
        "0.5,2.5 9.5,2.5 9.5,7.5 19.5,7.5",
        0.1,
      ),
    ).toBe(true);
  });
});

describe("a drawn path", () => {
  const path = [createPolyline(parsePoints("0,6 20,6"))];

  test("is reversed by a starts answer", () => {
    expect(formatLaneEnds(interpretMap(createMap({ path }), { starts: [[19, 5]] }).level)).toEqual([
      "20,6 to 0,6",
    ]);
  });

  test.each([
    [
      "a start that it does not reach",
      { things: [createPointObject([10, 1], { name: "spawn" })] },
      /at no end of a path.*"spawn"/,
    ],
    [
      "a piece of road that it does not follow",
      { road: createBrushMask(1, "0,1 5,1") },
      /mostly off the map's road/,
    ],
  ])("gives a warning for %s", (_, layers, warning) => {
    expect(interpretMap(createMap({ path, ...layers })).warnings).toEqual([expect.stringMatching(warning)]);
  });
});

describe("building ground", () => {
  const path = [createPolyline(parsePoints("0,5.5 20,5.5"))];
  const countRoadsideCells = (level) => listGrassCells(level).filter(([, y]) => y === 3 || y === 7).length;
  const createBuildableTileset = (id, value) => ({
    tilesets: [{ firstgid: 1, tiles: [{ id, ...createProperty("buildable", value) }] }],
  });

  test("is the tiles whose buildable property is true", () => {
    expect(listGrassCells(importFixture("tile-property-buildable").level)).toEqual(
      parsePoints("6,4 13,4 10,6"),
    );
  });

  test("excludes the tiles whose buildable property is false", () => {
    const { level } = interpretMap(
      createMap({ ground: (x) => (x < 10 ? 1 : 2), path }, createBuildableTileset(1, "False")),
    );
    expect(new Set(listGrassCells(level).map(([x]) => x < 10))).toEqual(new Set([true]));
  });

  test("excludes buildable grass under a road or a lake", () => {
    const layers = { ground: () => 1, road: (_, y) => 2 * (y === 5), lake: (_, y) => 3 * (y === 0) };
    const { terrain } = interpretMap(createMap(layers, createBuildableTileset(0, "1"))).level;
    expect([terrain[0][9], terrain[4][9], terrain[5][9]]).toEqual(["~", ".", "="]);
  });

  test.each([
    ["trees on nearly every cell", { ground: () => 1, trees: (_, y) => 2 * (y > 1) }],
    ["a picture of a tower", { ground: () => 1, towers: (x, y) => 2 * (x + y === 0) }],
    ["walls on all but the road", { ground: () => 1, collision: (_, y) => 2 * (y < 4 || y > 6) }],
  ])("is asked for where the map has %s, and the answer is applied", (_, layers) => {
    const map = createMap({ ...layers, path });
    expect(() => interpretMap(map)).toThrow("which tiles may towers stand on?");
    expect(countRoadsideCells(interpretMap(map, { build: ["1", "2"] }).level)).toBe(40);
  });

  test("ignores water that the ground layer covers, and reports it", () => {
    const { level, leftOut } = interpretMap(
      createMap({ water: (_, y) => 2 * (y > 1), ground: (_, y) => y < 10, path }),
    );
    expect(countRoadsideCells(level)).toBeGreaterThanOrEqual(28);
    expect(leftOut.join()).toContain("under layer");
  });
});
