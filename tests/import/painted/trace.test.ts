import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findLevelWarnings } from "../../../src/levels/check.ts";
import { QuestionError } from "../../../src/import/questions.ts";
import {
  createAutotiler,
  createBrushMask,
  passesThroughPoints,
  formatLaneEnds,
  listGrassCells,
  interpretMap,
  createPaintedMap,
  parsePoints,
} from "../../fixtures/painted-roads.ts";
import { createPointObject, createPolyline, createSquareObject } from "../../fixtures/tiled-maps.ts";

const [WIDTH, HEIGHT] = [26, 20];
const createMap = (layers, fields = {}) => createPaintedMap(WIDTH, HEIGHT, layers, fields);
const createRoadOnGrass = (road, extraLayers = {}) =>
  createMap({ ground: () => 1, road: (x, y) => 2 * road(x, y), ...extraLayers });
const offsetPoints = (pointsText, offset) =>
  parsePoints(pointsText)
    .map(([x, y]) => [x + offset, y + offset])
    .join(" ");
const WINDING = "0,12 7,12 7,3 18,3 18,15 25,15";
const WINDING_CORNERS = "7,12 7,3 18,3 18,15";

function getQuestion(map, answers = {}) {
  try {
    interpretMap(map, answers);
  } catch (error) {
    if (error instanceof QuestionError) return error.question;
    throw error;
  }
}

describe.each([1, 2, 3])("a road %i wide", (roadWidth) => {
  const centreOffset = roadWidth / 2;

  test("is followed straight over its own crossing, and round the loop", () => {
    const { lanes } = interpretMap(
      createRoadOnGrass(createBrushMask(roadWidth, "0,12 17,12 17,3 8,3 8,19")),
    ).level;
    expect(lanes).toHaveLength(1);
    expect(passesThroughPoints(lanes[0], offsetPoints("12,12 17,12 17,3 8,3 8,17", centreOffset))).toBe(true);
  });

  test("that parts and joins again makes a lane for each side", () => {
    const { lanes } = interpretMap(
      createRoadOnGrass(createBrushMask(roadWidth, "0,9 6,9 6,3 18,3 18,9 25,9", "6,9 6,15 18,15 18,9")),
    ).level;
    const sides = lanes.map((lane) =>
      ["12,3", "12,15"].map((pointText) => passesThroughPoints(lane, offsetPoints(pointText, centreOffset))),
    );
    expect(sides.sort()).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  test("that runs diagonally gets a straight lane", () => {
    const [lane] = interpretMap(createRoadOnGrass(createBrushMask(roadWidth, "0,2 5,2 15,12 19,8 25,8")))
      .level.lanes;
    expect(
      passesThroughPoints(lane, offsetPoints("7,4 8,5 9,6 10,7 11,8 12,9 22,8", centreOffset), 0.4),
    ).toBe(true);
  });

  test("that crosses another gives two lanes that go straight over the crossing", () => {
    const map = createRoadOnGrass(createBrushMask(roadWidth, "0,9 25,9", "12,0 12,19"));
    expect(getQuestion(map).asks).toBe("starts");
    const { level } = interpretMap(map, { starts: parsePoints("0,9 12,0") });
    expect(formatLaneEnds(level)).toEqual([
      `0.5,9.5 to 25.5,${9 + centreOffset}`,
      `12.5,0.5 to ${12 + centreOffset},19.5`,
    ]);
  });

  test("is found from any one of its edge and corner tiles", () => {
    const getTileId = createAutotiler(createBrushMask(roadWidth, WINDING), WIDTH, HEIGHT);
    const map = createMap({ art: (x, y) => getTileId(x, y) || 1 + ((x * x + y * 7) % 5 === 0) });
    const result = interpretMap(map);
    expect(passesThroughPoints(result.level.lanes[0], offsetPoints(WINDING_CORNERS, centreOffset))).toBe(
      true,
    );
    expect(result.guessed).toContainEqual(expect.stringContaining("a guess from its shape"));
    for (const { name } of result.view.tiles.filter((tile) => tile.name >= 10))
      expect(interpretMap(map, { road: [name] }).level, name).toEqual(result.level);
  });
});

test("any winding road, of any width, gets a lane through the middle of every bend", async () => {
  const checkLane = (roadWidth, rows) => {
    const corners = rows.slice(1).flatMap((row, index) => [
      [7 * index + 5, 5 * rows[index] + 1],
      [7 * index + 5, 5 * row + 1],
    ]);
    const line = [[0, 5 * rows[0] + 1], ...corners, [25, 5 * rows.at(-1) + 1]];
    const { lanes } = interpretMap(createRoadOnGrass(createBrushMask(roadWidth, line.join(" ")))).level;
    expect(lanes).toHaveLength(1);
    expect(passesThroughPoints(lanes[0], offsetPoints(corners.join(" "), roadWidth / 2))).toBe(true);
  };
  const rows = fc.array(fc.nat(2), { minLength: 4, maxLength: 4 });
  await fc.assert(fc.property(fc.integer({ min: 1, max: 4 }), rows, checkLane), { seed: 1, numRuns: 12 });
});

describe("a road in the ground's layer", () => {
  const road = createBrushMask(1, WINDING);
  const river = createBrushMask(2, "12,0 12,8 14,8 14,19");
  const art = (x, y) => (road(x, y) ? (river(x, y) ? 4 : 2) : river(x, y) ? 3 : 1);
  const createMapWithTileset = (fields) =>
    createMap({ art }, { tilesets: [{ firstgid: 1, name: "land", ...fields }] });

  test.each([
    ["its class", { tiles: [{ id: 1, type: "Road" }] }],
    ["a flag", { tiles: [{ id: 1, properties: [{ name: "isPath", type: "bool", value: true }] }] }],
    ["a property's text", { tiles: [{ id: 1, properties: [{ name: "terrain", value: "road" }] }] }],
    ["its picture's name", { tiles: [{ id: 1, image: "art/road_straight.png" }] }],
    [
      "its Wang colour",
      {
        wangsets: [
          { colors: [{ name: "Road" }], wangtiles: [{ tileid: 1, wangid: [1, 0, 1, 0, 1, 0, 1, 0] }] },
        ],
      },
    ],
    ["the river's class", { tiles: [{ id: 2, type: "water" }] }],
  ])("is distinguished from a river by %s, and goes over the bridge", (_, tileset) => {
    const { level } = interpretMap(createMapWithTileset(tileset));
    expect(formatLaneEnds(level)).toEqual(["0.5,12.5 to 25.5,15.5"]);
    expect(passesThroughPoints(level.lanes[0], offsetPoints(WINDING_CORNERS, 0.5))).toBe(true);
  });

  test("is asked for if a river has the same shape, and the answer excludes the river", () => {
    const { asks, view } = getQuestion(createMap({ art }));
    expect(asks).toBe("road");
    const selectedTile = view.tiles[view.cells[12 * WIDTH + 2]].name;
    const { level } = interpretMap(createMap({ art }), { road: [selectedTile] });
    expect([formatLaneEnds(level), level.terrain[18][14]]).toEqual([["0.5,12.5 to 25.5,15.5"], "."]);
  });

  test("excludes adjacent tower pads", () => {
    const getTileId = createAutotiler(road, WIDTH, HEIGHT);
    const { level } = interpretMap(
      createMap({ art: (x, y) => getTileId(x, y) || (y === 4 && x % 4 === 2 && x > 8 && x < 16 ? 5 : 1) }),
    );
    expect([level.terrain[4][10], level.terrain[4][14]]).toEqual([".", "."]);
  });

  test("is traced by its edge tiles where two stretches touch", () => {
    const rows = [
      "aaaaaaaaab..",
      "ccccccccdr..",
      "..eaaaaafr..",
      "..lgccccch..",
      "..liaaaaaaaa",
      "..jccccccccc",
    ];
    const getTileId = (x, y) => (rows[y - 2]?.[x] ?? ".").charCodeAt(0);
    const [lane] = interpretMap(createPaintedMap(12, 14, { art: getTileId }), { road: ["97"] }).level.lanes;
    expect(passesThroughPoints(lane, "5,3 9,4 6,5 3,6 8,7")).toBe(true);
  });

  test.each([
    [
      "only its bridge is named",
      {
        art,
        bridge: (x, y) => 9 * (road(x, y) && x > 9 && x < 16),
        lake: (x, y) => 3 * (river(x, y) && !road(x, y)),
      },
    ],
    [
      "only its corners are named",
      { art: (x, y) => 1 + road(x, y), waypoints: (x, y) => 9 * WINDING.split(" ").includes(`${x},${y}`) },
    ],
  ])("is traced in full where %s", (_, layers) => {
    expect(formatLaneEnds(interpretMap(createMap(layers)).level)).toEqual(["0.5,12.5 to 25.5,15.5"]);
  });

  test("may be the cells that a layer leaves empty", () => {
    expect(formatLaneEnds(interpretMap(createMap({ Buildable: (x, y) => !road(x, y) })).level)).toEqual([
      "0.5,12.5 to 25.5,15.5",
    ]);
  });
});

describe("a road's ends", () => {
  const branches = createBrushMask(1, "0,9 25,9", "12,0 12,9");

  test("are asked for where the road has three, and the others are the goals", () => {
    const { asks, view } = getQuestion(createRoadOnGrass(branches));
    expect([asks, view.ends]).toEqual(["starts", parsePoints("0,9 12,0 25,9")]);
    const { level } = interpretMap(createRoadOnGrass(branches), { starts: parsePoints("12,0 0,9") });
    expect(formatLaneEnds(level)).toEqual(["12.5,0.5 to 25.5,9.5", "0.5,9.5 to 25.5,9.5"]);
  });

  test.each([
    ["an object", { things: [createPointObject([25.5, 9.5], { type: "Exit" })] }],
    ["a layer of one tile", { goal: (x, y) => 9 * (x === 25 && y === 9) }],
    ["a castle", { things: [createSquareObject([25, 9], { name: "Castle" })] }],
  ])("are all starts, except the goal that %s marks", (_, layers) => {
    expect(formatLaneEnds(interpretMap(createRoadOnGrass(branches, layers)).level)).toEqual([
      "0.5,9.5 to 25.5,9.5",
      "12.5,0.5 to 25.5,9.5",
    ]);
  });

  test("may be inland, and a branch past them is reported", () => {
    const things = [
      createPointObject([12.5, 3.5], { name: "spawn" }),
      createPointObject([20.5, 9.5], { name: "end" }),
      createPointObject([2, 17], { name: "spawn 2" }),
    ];
    const { level, warnings } = interpretMap(createRoadOnGrass(branches, { things }));
    expect(formatLaneEnds(level)).toEqual(["12.5,3.5 to 20.5,9.5"]);
    expect(warnings).toContainEqual(expect.stringContaining("branch to 0.5,9.5"));
    expect(warnings).toContainEqual(expect.stringMatching(/not near the road.*"spawn 2"/));
  });

  test("are not where the road only runs along the edge", () => {
    const { level } = interpretMap(createRoadOnGrass(createBrushMask(1, "0,9 6,9 6,0 15,0 15,12 25,12")));
    expect(formatLaneEnds(level)).toEqual(["0.5,9.5 to 25.5,12.5"]);
  });

  test("are reversed by a starts answer, which overrides the markers", () => {
    const things = [
      createPointObject([0.5, 12.5], { name: "start" }),
      createPointObject([25.5, 15.5], { name: "goal" }),
    ];
    const { level, warnings } = interpretMap(createRoadOnGrass(createBrushMask(1, WINDING), { things }), {
      starts: [[25, 15]],
    });
    expect([formatLaneEnds(level), warnings]).toEqual([["25.5,15.5 to 0.5,12.5"], []]);
  });

  test("of a ring are both asked for", () => {
    const ring = createBrushMask(2, "4,4 20,4 20,14 4,14 4,4");
    const map = createMap({ art: (x, y) => 1 + ring(x, y) });
    const answers = [{}, { road: ["2"] }, { road: ["2"], starts: [[4, 4]] }];
    answers.push({ ...answers[2], goals: [[20, 14]] });
    expect(answers.map((answerSet) => getQuestion(map, answerSet)?.asks)).toEqual([
      "road",
      "starts",
      "goals",
      undefined,
    ]);
  });

  test("are not joined across a road that is broken", () => {
    const things = [
      createPointObject([0.5, 2.5], { name: "start" }),
      createPointObject([25.5, 15.5], { name: "goal" }),
    ];
    expect(
      getQuestion(createRoadOnGrass(createBrushMask(1, "0,2 9,2", "14,15 25,15"), { things })).asks,
    ).toBe("road");
  });
});

test("two roads with a gap between them are not joined", () => {
  const { level } = interpretMap(createRoadOnGrass(createBrushMask(1, "0,9 9,9 9,0", "25,9 13,9 13,19")));
  expect([level.lanes.length, level.terrain[9][11]]).toEqual([2, "."]);
});

test("a map with walls and ends but no road gets a guessed lane round the walls", () => {
  const things = [
    createPointObject([0.5, 3.5], { name: "spawn" }),
    createPointObject([25.5, 3.5], { name: "goal" }),
  ];
  const { level, guessed } = interpretMap(
    createMap({ ground: () => 1, collision: createBrushMask(1, "12,0 12,13"), things }),
  );
  expect(passesThroughPoints(level.lanes[0], "12.5,14.5", 1.5)).toBe(true);
  expect(guessed).toEqual([expect.stringContaining("no road")]);
});

test("an unnamed polyline off the road is ignored, with a warning", () => {
  const { level, warnings } = interpretMap(
    createRoadOnGrass(createBrushMask(1, WINDING), { notes: [createPolyline(parsePoints("1,18 12,18"))] }),
  );
  expect(formatLaneEnds(level)).toEqual(["0.5,12.5 to 25.5,15.5"]);
  expect(warnings).toContainEqual(expect.stringContaining("do not follow its road"));
});

test("waypoints that give only the ends are joined along the road", () => {
  const waypoints = parsePoints("0.5,12.5 25.5,15.5").map((position) => createPointObject(position));
  const [lane] = interpretMap(createRoadOnGrass(createBrushMask(1, WINDING), { waypoints })).level.lanes;
  expect(passesThroughPoints(lane, offsetPoints(WINDING_CORNERS, 0.5))).toBe(true);
});

test.each([2, 6])("a road %i wide gives a level without warnings", (roadWidth) => {
  const { level } = interpretMap(createRoadOnGrass(createBrushMask(roadWidth, "0,2 12,2 12,13 25,13")));
  expect(findLevelWarnings({ ...level, waves: [{ groups: [{ lane: "lane-1" }] }] })).toEqual([]);
});

test("an answer can name the building ground", () => {
  const map = createRoadOnGrass(createBrushMask(1, WINDING), { art: (x, y) => 7 * (x === 9 && y === 5) });
  expect(listGrassCells(interpretMap(map, { build: ["7"] }).level)).toEqual([[9, 5]]);
});

test.each([
  [{ road: ["99"] }, 'the map has no tile "99"'],
  [{ starts: [[40, 2]] }, "cell 40,2 is off the map"],
  [{ starts: [[1, 1]] }, "cell 1,1 is not near the road"],
])("the answer %j is rejected with its cause", (answers, expectedMessage) => {
  expect(() => interpretMap(createRoadOnGrass(createBrushMask(1, WINDING)), answers)).toThrow(
    expectedMessage,
  );
});
