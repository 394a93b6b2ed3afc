import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { ReferencedFiles } from "../../src/formats/referenced-files.ts";
import { readLdtkProject } from "../../src/formats/ldtk/project.ts";
import { importFile } from "../../src/import/import-file.ts";
import { convertLdtkToMap } from "../../src/import/ldtk/ldtk-map.ts";
import { createEmptyReport } from "../../src/import/report.ts";
import {
  BENDS,
  createEntityLayer,
  createEntity,
  createLdtkField,
  createFileMap,
  GRID_SIZE,
  GROUND,
  createIntGridLayer,
  isRoad,
  createLdtkLayer,
  createLdtkLevel,
  PLAIN_LDTK,
  createPointsField,
  createLdtkProject,
  createReferenceField,
  SPAWNER,
  createLdtkTileLayer,
} from "../fixtures/ldtk-projects.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { toFileBytes } from "../fixtures/tiled-maps.ts";

const importLdtk = (file, options = {}) => importFile("game/world.ldtk", toFileBytes(file), options);
const createProjectWithLayers = (...layers) => createLdtkProject([createLdtkLevel("Level_0", layers)]);
const createProjectWithEntities = (...instances) =>
  createProjectWithLayers(createEntityLayer(instances), GROUND);
const getLaneEnds = ({ lanes }) => lanes.map(({ start, goal }) => [start, goal]);
const getTerrainAndLanes = ({ lanes, terrain }) => ({
  terrain,
  lanes: lanes.map((lane) => ({ ...lane, id: "" })),
});
const ENDS = [
  [
    [0.5, 2.5],
    [19.5, 8.5],
  ],
];
const PLAIN_RESULT = importLdtk(PLAIN_LDTK);

function readFirstMap(data, referencedFiles = {}) {
  const files = new ReferencedFiles("game/world.ldtk", createFileMap(referencedFiles));
  const parsedProject = readLdtkProject(data, files);
  return convertLdtkToMap(parsedProject, parsedProject.levels[0].read(), files, createEmptyReport());
}

test("named IntGrid values and their groups give the ground, and an entity's points the lane", () => {
  const { terrain } = PLAIN_RESULT.level;
  expect(getLaneEnds(PLAIN_RESULT.level)).toEqual(ENDS);
  expect([terrain[5][9], terrain[11][5], terrain[9][0], terrain[5][15]]).toEqual(["=", "~", "^", "."]);
  expect(PLAIN_RESULT.read[0]).toBe("an LDtk level of 20 × 12 tiles");
});

describe("the same lane comes from", () => {
  const [first, second, third, last] = BENDS;
  const createWaypoint = (cell, ...fields) => createEntity("Waypoint", cell, fields, { iid: cell.join() });
  const createReferencesField = (name, cells) =>
    createLdtkField(
      name,
      "Array<EntityRef>",
      cells.map((cell) => ({ entityIid: cell.join() })),
    );

  test.each([
    ["a pivot at the feet", [createEntity("Spawner", first, SPAWNER.fieldInstances, { pivot: [0.5, 1] })]],
    [
      "a tall figure",
      [{ ...createEntity("Mob", first, SPAWNER.fieldInstances, { pivot: [0.5, 1] }), height: 2 * GRID_SIZE }],
    ],
    [
      "a path that repeats its entity's place",
      [createEntity("EnemyPath", first, [createPointsField("nodes", BENDS)])],
    ],
    [
      "references, whatever their order and name",
      [
        createWaypoint(
          third,
          createReferenceField("then", last.join()),
          createReferenceField("previous", second.join()),
        ),
        createWaypoint(last, createReferenceField("then", null)),
        createEntity("Spawn", first, [createReferenceField("target", second.join())]),
        createWaypoint(second, createReferenceField("then", third.join())),
      ],
    ],
    [
      "a list of references",
      [
        ...[last, second, third].map((cell) => createWaypoint(cell)),
        createEntity("Spawn", first, [createReferencesField("route", [second, third, last])]),
      ],
    ],
    [
      "numbered entities",
      [2, 0, 3, 1].map((index) => createWaypoint(BENDS[index], createLdtkField("index", "Int", index))),
    ],
    [
      "a point that leads to the next",
      [2, 0, 3, 1].map((index) =>
        createWaypoint(
          BENDS[index],
          createLdtkField(
            "next",
            "Point",
            index < 3 ? { cx: BENDS[index + 1][0], cy: BENDS[index + 1][1] } : null,
          ),
        ),
      ),
    ],
  ])("%s", (_, instances) =>
    expect(getTerrainAndLanes(importLdtk(createProjectWithEntities(...instances)).level)).toEqual(
      getTerrainAndLanes(PLAIN_RESULT.level),
    ),
  );

  test("an entity layer that is offset", () => {
    const moved = BENDS.map(([x, y]) => [x - 2, y + 1]);
    const spawner = createEntity("Spawner", moved[0], [createPointsField("patrol", moved.slice(1))]);
    const shifted = createEntityLayer([spawner], {
      __pxTotalOffsetX: 2 * GRID_SIZE,
      __pxTotalOffsetY: -GRID_SIZE,
    });
    expect(getTerrainAndLanes(importLdtk(createProjectWithLayers(shifted, GROUND)).level)).toEqual(
      getTerrainAndLanes(PLAIN_RESULT.level),
    );
  });

  test("a project of version 0.6, which lists painted cells and keeps sizes in its definitions", () => {
    const intGrid = GROUND.intGridCsv.flatMap((value, coordId) => (value ? [{ coordId, v: value - 1 }] : []));
    const spawner = { __identifier: "Spawner", px: [8, 48], fieldInstances: SPAWNER.fieldInstances };
    const defs = {
      layers: [
        {
          identifier: "Ground",
          intGridValues: ["path", null, "water", "trees"].map((identifier) => ({ identifier })),
        },
      ],
      entities: [{ identifier: "Spawner", width: 16, height: 16, pivotX: 0.5, pivotY: 1 }],
    };
    const oldProject = createLdtkProject(
      [createLdtkLevel("A", [createEntityLayer([spawner]), { ...GROUND, intGridCsv: undefined, intGrid }])],
      {
        defs,
      },
    );
    expect(getTerrainAndLanes(importLdtk(oldProject).level)).toEqual(getTerrainAndLanes(PLAIN_RESULT.level));
  });
});

test.each([
  [
    "a painted road between two markers",
    [createEntityLayer([createEntity("Goal", BENDS[0]), createEntity("EnemySpawn", BENDS[3])]), GROUND],
    ENDS[0].toReversed(),
  ],
  ["unnamed values", [createIntGridLayer("IntGrid", (x, y) => (isRoad(x, y) ? 2 : 1))], ENDS[0]],
  ["tiles alone", [createLdtkTileLayer("Tiles", (x, y) => Number(isRoad(x, y)))], ENDS[0]],
])("a lane is traced from %s", (_, layers, ends) =>
  expect(getLaneEnds(importLdtk(createProjectWithLayers(...layers)).level)).toEqual([ends]),
);

test("two path entities give exactly two lanes", () => {
  const paths = [2, 8].map((y) =>
    createEntity(
      "Path",
      [0, y],
      [createPointsField("points", [[19, y]]), createLdtkField("name", "String", `row ${y}`)],
    ),
  );
  expect(
    importLdtk(createProjectWithLayers(createEntityLayer(paths))).level.lanes.map(({ id }) => id),
  ).toEqual(["row 2", "row 8"]);
});

test.each([
  [
    "entities",
    [
      createEntityLayer([
        SPAWNER,
        createEntity("Tower_Slot", [6, 4]),
        createEntity("Tower_Slot", [11, 6], [], { pivot: [0.5, 0.5] }),
      ]),
      GROUND,
    ],
  ],
  [
    "a list of points",
    [
      createEntityLayer([
        SPAWNER,
        createEntity(
          "Setup",
          [0, 0],
          [
            createPointsField("towerSlots", [
              [6, 4],
              [11, 6],
            ]),
          ],
        ),
      ]),
      GROUND,
    ],
  ],
  [
    "a second IntGrid",
    [
      createEntityLayer([SPAWNER]),
      createIntGridLayer("Buildable", (x, y) => ["6,4", "11,6"].includes(`${x},${y}`)),
      GROUND,
    ],
  ],
])("building ground comes from %s", (_, layers) => {
  const { terrain } = importLdtk(createProjectWithLayers(...layers)).level;
  expect([terrain[4][6], terrain[6][11], terrain.join("").replace(/[^.]/g, "")]).toEqual([".", ".", ".."]);
});

test("layers of other grid sizes are fitted to the IntGrid's cells, and tags give tiles their types", () => {
  const coarse = createLdtkTileLayer("Coarse", (x, y) => (x === 1 && y === 2 ? 5 : -1), {
    __gridSize: 32,
    __pxTotalOffsetX: 16,
  });
  const fine = createLdtkTileLayer("Fine", (x, y) => (x === 8 && y === 3 ? 1 : -1), { __gridSize: 8 });
  const tilesets = [
    { uid: 1, identifier: "Meadow", tileGridSize: 16, enumTags: [{ enumValueId: "Water", tileIds: [5] }] },
  ];
  const map = readFirstMap(
    createLdtkProject([createLdtkLevel("A", [fine, coarse, createIntGridLayer("Bare", isRoad)])], {
      defs: { tilesets },
    }),
  );
  const describeTiles = ({ tiles }) =>
    tiles.map(([x, y, gid]) => `${x},${y} ${map.tileNames.get(gid)} ${map.tileTypes.get(gid)}`);
  expect(map.layers.slice(1).map(describeTiles)).toEqual([
    ["3,4 5 Water", "4,4 5 Water", "3,5 5 Water", "4,5 5 Water"],
    ["4,1 Meadow:1 "],
  ]);
});

describe("a project with several levels", () => {
  const hardLevel = createLdtkLevel("Hard", [
    createEntityLayer([createEntity("Spawner", [0, 5], [createPointsField("path", [[19, 5]])])]),
  ]);
  const levels = [
    createLdtkLevel("Menu", [createEntityLayer([createEntity("Button", [3, 3])])]),
    ...PLAIN_LDTK.levels,
    hardLevel,
  ];
  const worlds = [
    { identifier: "A", levels: levels.slice(0, 2) },
    { identifier: "B", levels: [hardLevel] },
  ];

  test("imports the first level with a road, and reports the choice", () => {
    const result = importLdtk(createLdtkProject(levels));
    expect([getLaneEnds(result.level), result.levels]).toEqual([
      ENDS,
      { all: ["Menu", "Level_0", "Hard"], chosen: "Level_0" },
    ]);
    expect(result.guessed).toContainEqual(expect.stringContaining('"Level_0" is the one to import'));
  });

  test.each(["hard", "B/Hard", "3"])("gives the level called %s, in any world", (name) => {
    const result = importLdtk(createLdtkProject([], { worlds }), { answers: { level: name } });
    expect([result.level.lanes[0].start, result.levels.chosen]).toEqual([[0.5, 5.5], "B/Hard"]);
  });

  test("lists its levels in the error if the requested one is missing or unusable", () => {
    expectFormatError(
      () => importLdtk(createLdtkProject(levels), { answers: { level: "9" } }),
      'no level "9", only "Menu", "Level_0", "Hard"',
    );
    expectFormatError(
      () => importLdtk(createLdtkProject(levels), { answers: { level: "1" } }),
      'level "Menu" (the file also has "Level_0", "Hard"): ',
    );
  });
});

describe("an external level file", () => {
  const splitProject = createLdtkProject([
    createLdtkLevel("Level_0", null, { externalRelPath: "world/Level_0.ldtkl" }),
  ]);
  const createOptionsWithLevelFile = (file) => ({
    companions: createFileMap({ "game/world/Level_0.ldtkl": file }),
  });

  test("is read from its path relative to the project", () => {
    expect(importLdtk(splitProject, createOptionsWithLevelFile(PLAIN_LDTK.levels[0])).level).toEqual(
      PLAIN_RESULT.level,
    );
  });

  test("is named in the error if it is missing or damaged", () => {
    expectFormatError(() => importLdtk(splitProject), '"Level_0.ldtkl", which must come with the project');
    expectFormatError(
      () => importLdtk(splitProject, createOptionsWithLevelFile("{")),
      '"Level_0.ldtkl" cannot be used (not valid JSON',
    );
  });

  test("imports without the project, and reports the missing IntGrid value names", () => {
    const { level, leftOut } = importLdtk(PLAIN_LDTK.levels[0]);
    expect([getLaneEnds(level), leftOut[0]]).toEqual([
      ENDS,
      expect.stringContaining("names of IntGrid values"),
    ]);
  });
});

describe("the tileset's image", () => {
  const image = encode({ width: 32, height: 16, data: new Uint8Array(4 * 32 * 16).fill(255) });
  const flippedTile = { px: [16, 32], src: [16, 0], t: 1, f: 1, a: 0.5 };
  const art = { __tilesetDefUid: 1, __tilesetRelPath: "art/ground.png" };
  const paintedProject = createProjectWithLayers(
    createEntityLayer([SPAWNER]),
    createLdtkLayer("Hidden", "Tiles", { ...art, visible: false, gridTiles: [flippedTile] }),
    { ...GROUND, ...art, autoLayerTiles: [flippedTile], __opacity: 0.5, __pxTotalOffsetY: 4 },
  );

  test("is stamped with each visible tile's flip, offset and opacity", () => {
    expect([...readFirstMap(paintedProject, { "game/art/ground.png": image }).art.getQuads()]).toMatchObject([
      {
        crop: [16, 0, 16, 16],
        corners: [
          [32, 36],
          [16, 36],
          [32, 52],
        ],
        tint: [1, 1, 1, 0.25],
      },
    ]);
  });

  test("becomes the backdrop, or is reported as missing", () => {
    expect(
      importLdtk(paintedProject, { companions: createFileMap({ "ground.png": image }) }).level.backdrop,
    ).toBeDefined();
    expect(importLdtk(paintedProject).leftOut).toContainEqual(expect.stringContaining('"ground.png"'));
  });
});

test.each([
  ["has no level", createLdtkProject([])],
  ["it is empty", createProjectWithLayers(createEntityLayer([]))],
  ["it is 129 × 12 tiles", createLdtkProject([createLdtkLevel("A", [GROUND], { pxWid: 129 * GRID_SIZE })])],
  [
    'layer "Ground": it has 3 values, but is 20 × 12 cells',
    createProjectWithLayers({ ...GROUND, intGridCsv: [1, 1, 1] }),
  ],
  [
    "more than 1048576 tiles",
    createProjectWithLayers({ ...GROUND, __cWid: 1e6, __cHei: 1e6, intGridCsv: undefined }),
  ],
  [
    'entity "Spawner", field "path": [0].cx',
    createProjectWithEntities(createEntity("Spawner", [0, 0], [createPointsField("path", [["a", 1]])])),
  ],
  ["Super Simple Export", { identifier: "A", uniqueIdentifer: "1", layers: ["Ground.png"], entities: {} }],
])("an invalid project is rejected with: %s", (expectedMessage, file) =>
  expectFormatError(() => importLdtk(file), expectedMessage),
);
