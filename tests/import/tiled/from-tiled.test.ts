import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { formatLevel } from "../../../src/formats/level/writer.ts";
import {
  createGids,
  importTestFile,
  createObjectLayer,
  PATH,
  PLAIN_TMJ,
  createPointObject,
  createPolyline,
  ROAD,
  createSquareObject,
  createTileLayer,
  createTmj,
} from "../../fixtures/tiled-maps.ts";
import { expectPlayable } from "./playable.ts";

const formatLaneEnds = ({ lanes }) => lanes.map(({ start, goal }) => `${start} to ${goal}`);
const getLineSpans = ({ lanes }) =>
  new Set(lanes[0].lines.map((line) => `${line[0][1]} to ${line.at(-1)[1]}`));
const listGrassCells = ({ terrain }) =>
  terrain.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === "." ? [[x, y]] : [])));
const findLineIndex = ({ lines }, position) =>
  lines.findIndex((line) => line.some((waypoint) => String(waypoint) === String(position)));

describe("lines", () => {
  test("span a layer named Road, regardless of roadWidth", () => {
    expect(getLineSpans(importTestFile(PLAIN_TMJ, { roadWidth: 8 }).level)).toEqual(new Set(["4.3 to 7.7"]));
  });

  test("span a road inferred from its tiles, unless roadWidth is given", () => {
    const map = createTmj([
      createTileLayer(
        "Tile Layer 1",
        createGids((_, row) => (row === 5 || row === 6 ? 2 : 1)),
      ),
      PATH,
    ]);
    expect(getLineSpans(importTestFile(map).level)).toEqual(new Set(["5.3 to 6.7"]));
    expect(getLineSpans(importTestFile(map, { roadWidth: 5 }).level)).toEqual(new Set(["3.8 to 8.2"]));
  });

  test("have the road width where nothing is painted", () => {
    expect(getLineSpans(importTestFile(createTmj([PATH])).level)).toEqual(new Set(["4.8 to 7.2"]));
  });

  test("exclude the far side of a road if it is out of range of every build spot", () => {
    const { level, leftOut } = importTestFile(
      createTmj([
        createTileLayer("Road", ROAD),
        PATH,
        createObjectLayer("Buildable", createSquareObject([9, 3]), createSquareObject([10, 3])),
      ]),
    );
    expect(getLineSpans(level)).toEqual(new Set(["4.3 to 7.7", "4.3 to 6"]));
    expect(leftOut).toContainEqual(expect.stringContaining("the far side of the road"));
  });
});

test("a road too wide for any tower to cover gives a warning", () => {
  const road = createTileLayer(
    "Road",
    createGids((_, row) => Number(row >= 3 && row < 9)),
  );
  expect(importTestFile(createTmj([road, PATH])).warnings).toEqual([
    expect.stringContaining("a way past every tower"),
  ]);
});

describe("paths", () => {
  const corners = [
    [1, 1],
    [9, 1],
    [9, 10],
    [18, 10],
  ];
  const shuffledIndices = [2, 0, 3, 1];
  const createNextProperties = (...ids) =>
    ids.map((value, index) => ({ name: `next${index || ""}`, type: "object", value }));

  test.each([
    ["a polyline", [createPolyline(corners)]],
    [
      "points in the file's order",
      corners.map((position, id) => createPointObject(position, { id: 9 - id })),
    ],
    [
      "rectangles of no size",
      corners.map((position) => createPointObject(position, { point: undefined, width: 0, height: 0 })),
    ],
    [
      "numbered points",
      shuffledIndices.map((index) => createPointObject(corners[index], { name: `wp_${8 + index}` })),
    ],
    [
      "linked points",
      shuffledIndices.map((index) =>
        createPointObject(corners[index], {
          id: index + 1,
          properties: createNextProperties((index + 2) % 5),
        }),
      ),
    ],
  ])("%s become a lane through every corner, in order", (_, mapObjects) => {
    const { level } = importTestFile(createTmj([createObjectLayer("Waypoints 2", ...mapObjects)]));
    expect(formatLaneEnds(level)).toEqual(["1,1 to 18,10"]);
    const [firstLineIndex, secondLineIndex] = [corners[1], corners[2]].map((corner) =>
      findLineIndex(level.lanes[0], corner),
    );
    expect(firstLineIndex).toBeGreaterThanOrEqual(0);
    expect(secondLineIndex).toBeGreaterThan(firstLineIndex);
  });

  test.each([
    [
      "polylines",
      [
        createPolyline([
          [0, 6],
          [20, 6],
        ]),
        createPolyline([
          [8, 6],
          [8, 1],
          [20, 1],
        ]),
      ],
    ],
    [
      "links",
      [
        createPointObject([0, 6], { id: 1, properties: createNextProperties(2) }),
        createPointObject([8, 6], { id: 2, properties: createNextProperties(3, 4) }),
        createPointObject([20, 6], { id: 3 }),
        createPointObject([20, 1], { id: 4 }),
      ],
    ],
  ])("a fork of %s becomes two lanes", (_, mapObjects) => {
    expect(
      formatLaneEnds(importTestFile(createTmj([createObjectLayer("path", ...mapObjects)])).level),
    ).toEqual(["0,6 to 20,6", "0,6 to 20,1"]);
  });

  test("ends off the map are clamped, and the clamping is reported", () => {
    const { level, read } = importTestFile(
      createTmj([
        createObjectLayer(
          "a",
          createPolyline([
            [-2, 6],
            [9, 6],
            [9, 14],
          ]),
        ),
      ]),
    );
    expect(formatLaneEnds(level)).toEqual(["0,6 to 9,12"]);
    expect(read).toContainEqual(expect.stringContaining("clamped"));
  });

  test("any path that crosses the map becomes a valid lane with its ends", async () => {
    const bend = fc.tuple(fc.nat(200), fc.nat(120)).map(([x, y]) => [x / 10, y / 10]);
    const checkLane = (bends, roadWidth) => {
      const ground = createTileLayer(
        "rocks",
        createGids((x, y) => Number((x * 7 + y * 3) % 5 === 0)),
      );
      const { level } = importTestFile(
        createTmj([ground, createObjectLayer("a", createPolyline([[0, 3], ...bends, [20, 9]]))]),
        {
          roadWidth,
        },
      );
      expect(formatLaneEnds(parseLevel(JSON.parse(formatLevel(level))))).toEqual(["0,3 to 20,9"]);
    };
    await fc.assert(
      fc.property(fc.array(bend, { maxLength: 8 }), fc.integer({ min: 1, max: 8 }), checkLane),
      {
        seed: 1,
        numRuns: 20,
      },
    );
  });
});

describe("build spots", () => {
  test.each([
    ["a layer's name", createObjectLayer("tower_placement", createSquareObject([9, 3])), [[9, 3]]],
    ["a type", createObjectLayer("things", createSquareObject([9, 3], { type: "towerBase" })), [[9, 3]]],
    [
      "a class",
      createObjectLayer("things", createPointObject([9.5, 3.5], { class: "Tower Slot 2" })),
      [[9, 3]],
    ],
    [
      "a tile that hangs from its bottom left",
      createObjectLayer("slots", createSquareObject([9, 3], { gid: 2 ** 31 + 5 })),
      [[9, 2]],
    ],
    [
      "an area",
      createObjectLayer("Buildable", createSquareObject([9, 3], { width: 20 })),
      [
        [9, 3],
        [10, 3],
      ],
    ],
    [
      "a tile layer",
      createTileLayer(
        "Buildable",
        createGids((x, y) => Number(x === 9 && y === 3)),
      ),
      [[9, 3]],
    ],
  ])("identified by %s are the only building ground", (_, layer, cells) => {
    expect(listGrassCells(importTestFile(createTmj([PATH, layer])).level)).toEqual(cells);
  });

  test("next to a start become paving, with a warning", () => {
    const { level, warnings } = importTestFile(
      createTmj([PATH, createObjectLayer("slots", createSquareObject([1, 4]), createSquareObject([9, 4]))]),
    );
    expect(listGrassCells(level)).toEqual([[9, 4]]);
    expect(warnings).toEqual([expect.stringContaining("1 of 2 build spots became paving: [1, 4]")]);
  });
});

test("the importer reports what it read and what it omitted", () => {
  const art = [
    createTileLayer(
      "flowers",
      createGids((x) => Number(x === 0)),
    ),
    createObjectLayer("units", createSquareObject([3, 3], { name: "Boss" })),
  ];
  const { read, leftOut } = importTestFile(
    createTmj([...PLAIN_TMJ.layers, ...art], { tilesets: [{ firstgid: 1, source: "../art/a.tsx" }] }),
  );
  expect(read.join("\n")).toMatch(
    /20 × 12 tiles[^]*1 path drawn in layer "Pathway"[^]*80 cells of road[^]*supplied 8 waves/,
  );
  expect(leftOut.join("\n")).toMatch(/"flowers"[^]*1 object in layer "units": "Boss"[^]*"a.tsx"/);
});

describe("importing again", () => {
  const originalLevel = importTestFile(PLAIN_TMJ).level;
  const redrawnMap = createTmj([
    createObjectLayer(
      "a",
      createPolyline(
        [
          [0, 2],
          [10, 2],
          [10, 9],
          [20, 9],
        ],
        { name: "north" },
      ),
    ),
  ]);

  test("keeps edited waves, and reassigns them to the replacement lane", () => {
    const { level, read, warnings } = importTestFile(redrawnMap, {
      previous: { ...originalLevel, waves: originalLevel.waves.slice(0, 1) },
    });
    expect(level.waves).toEqual([
      { ...originalLevel.waves[0], groups: [{ ...originalLevel.waves[0].groups[0], lane: "north" }] },
    ]);
    expect(read).toContainEqual(expect.stringContaining("kept the edited waves"));
    expect(warnings).toEqual([expect.stringContaining('lane "lane-1" is gone')]);
  });

  test("regenerates unedited waves, and keeps edited lives", () => {
    const previous = parseLevel(JSON.parse(formatLevel({ ...originalLevel, lives: 3 })));
    expect(importTestFile(redrawnMap, { previous }).level).toEqual({
      ...importTestFile(redrawnMap).level,
      lives: 3,
    });
  });
});

test.each([
  [
    "open ground",
    [
      createObjectLayer(
        "a",
        createPolyline([
          [0, 2.5],
          [8.5, 2.5],
          [8.5, 12],
        ]),
      ),
    ],
  ],
  [
    "spots only inside a bend",
    [
      createObjectLayer(
        "a",
        createPolyline([
          [0, 2.5],
          [14.5, 2.5],
          [14.5, 12],
        ]),
      ),
      createObjectLayer(
        "slots",
        ...[8, 10, 11, 12].map((x) => createSquareObject([x, 4])),
        createSquareObject([12, 6]),
      ),
    ],
  ],
])("a map with %s beats an idle player and can be won", (_, layers) =>
  expectPlayable(importTestFile(createTmj(layers)).level),
);
