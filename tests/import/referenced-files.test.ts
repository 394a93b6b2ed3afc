import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createReferencedFileReader } from "../../src/cli/io/referenced-files.ts";
import { ReferencedFiles } from "../../src/formats/referenced-files.ts";
import { readTiledMap } from "../../src/formats/tiled/map.ts";
import { importFile } from "../../src/import/import-file.ts";
import { decodeDocument } from "../../src/import/file-kinds.ts";
import { findMapPaths, mayBeMapOrReferencedFile } from "../../src/import/pick-map.ts";
import { toFileBytes, createObjectLayer, PLAIN_TMJ, createTmj, createTmx } from "../fixtures/tiled-maps.ts";

const FIXTURE_DIRECTORY = "tests/fixtures/companions";
/** The tilesets are stored as .tsx.xml, so that no tool takes them for TypeScript. */
const FILES = new Map(
  readdirSync(FIXTURE_DIRECTORY).map((name) => [
    name.replace(/\.xml$/, ""),
    readFileSync(join(FIXTURE_DIRECTORY, name)),
  ]),
);
const createFileMap = (contents) =>
  new Map(Object.entries(contents).map(([path, file]) => [path, toFileBytes(file)]));
/** A null value in `changes` removes that file. */
function importFixture(name, changes = {}) {
  const files = Object.entries({ ...Object.fromEntries(FILES), ...changes }).filter(([, file]) => file);
  return importFile(name, FILES.get(name), { companions: createFileMap(Object.fromEntries(files)) });
}
const listBuildCells = ({ level: { terrain } }) =>
  terrain.flatMap((row, y) => [...row].flatMap((symbol, x) => (symbol === "." ? [[x, y]] : [])));

describe("a map with referenced files", () => {
  test("takes its tiles' classes from an external tileset", () => {
    const { level } = importFixture("05-external-classes.tmx");
    expect(level.terrain.slice(0, 3)).toEqual(Array(3).fill("~".repeat(20)));
    expect(level.terrain).toEqual(importFixture("05-control-embedded.tmx").level.terrain);
  });

  test.each([
    ["06-external-alignment.tmx", [10, 3]],
    ["06-control-embedded.tmx", [10, 3]],
    ["07-template-tile-slot.tmx", [10, 4]],
    ["08-tileoffset.tmx", [10, 3]],
  ])("%s has its build spot at %j", (name, cell) => {
    expect(listBuildCells(importFixture(name))).toEqual([cell]);
  });

  test("reports a missing file and the content that was lost", () => {
    expect(importFixture("05-external-classes.tmx", { "05-classes.tsx": null }).leftOut).toContain(
      'the art, classes, properties and alignment of the tiles in 1 missing tileset: "05-classes.tsx"',
    );
    const { level, leftOut } = importFixture("05-external-classes.tmx", { "tiles.png": null });
    expect(leftOut).toContain('the art in 1 missing picture: "tiles.png"');
    expect([level.backdrop, level.terrain[0]]).toEqual([undefined, "~".repeat(20)]);
  });

  test.each([
    [
      "05-classes.tsx",
      "<tileset><tile></tileset>",
      /tileset "05-classes.tsx" cannot be used .*not valid XML/,
    ],
    ["05-classes.tsx", "import React from 'react'", /it is not a Tiled tileset/],
    [
      "07-slot.tx",
      FILES.get("05-classes.tsx"),
      /template "07-slot.tx" cannot be used \(it is not a Tiled template/,
    ],
    ["tiles.png", FILES.get("tiles.png").subarray(0, 60), /picture "tiles.png" cannot be used .*cut short/],
    ["05-classes.tsx", '<tileset><image source="tiles.png"/></tileset>', /states no tile size/],
    [
      "05-classes.tsx",
      '<tileset tilewidth="64" tileheight="32"><image source="tiles.png"/></tileset>',
      /too small to hold tile 3/,
    ],
    ["tiles.png", "GIF89a", /not a PNG or JPEG image\), so the level lacks the art/],
    ["tiles.png", Buffer.from(FILES.get("tiles.png")).fill(1, 16, 24), /50 million pixels/],
    ["tiles.png", new Uint8Array(17 * 2 ** 20), /the limit is 16 MB/],
  ])("imports without a broken %s, and warns of it (%#)", (name, content, warning) => {
    expect(importFixture("07-template-tile-slot.tmx", { [name]: content }).warnings.join("\n")).toMatch(
      warning,
    );
  });

  test("is rejected with the names of its missing files", () => {
    expect(() => importFile("map.tmx", toFileBytes(createTmx("")))).toThrow(/without "absent.tsx"/);
  });
});

describe("external tilesets and templates", () => {
  const readMapWithFiles = (map, files) =>
    readTiledMap(
      decodeDocument(new TextDecoder().decode(toFileBytes(map))),
      new ReferencedFiles("map", createFileMap(files)),
    );

  test.each([
    `<tileset><tile id="2" class="dirt"><properties><property name="rules" type="class"><properties>
       <property name="speed" value="2"/></properties></property></properties></tile>
     <wangsets><wangset><wangcolor name="grass"/><wangcolor name="road"/>
       <wangtile tileid="2" wangid="0,1,0,2,0,2,0,1"/></wangset></wangsets></tileset>`,
    {
      tilewidth: 10,
      terrains: [{ name: "grass" }, { name: "road" }],
      tiles: { 2: { type: "dirt", terrain: [0, 0, 1, 1] } },
      tileproperties: { 2: { rules: { speed: "2" } } },
    },
  ])("provide a tile's class, class members and terrains (%#)", (tileset) => {
    const { type, properties, terrains } = readMapWithFiles(createTmx(""), {
      "absent.tsx": tileset,
    }).tileDetails.get(3);
    expect([type, terrains]).toEqual(["dirt", ["", "grass", "", "road", "", "road", "", "grass"]]);
    expect(properties[1]).toMatchObject({ owner: "rules", name: "speed", value: "2" });
  });

  test("an instance overrides its template, whose GID is remapped to the map's tilesets", () => {
    const template = {
      type: "template",
      tileset: { firstgid: 1, source: "../b.tsj" },
      object: { gid: 2, type: "slot", name: "old", width: 20, height: 20, properties: { cost: 1, size: 2 } },
    };
    const instance = { template: "t/slot.tj", x: 50, y: 50, name: "new", width: 10, properties: { cost: 3 } };
    const tileset = { type: "tileset", tiles: [{ id: 1, properties: { size: 4, kind: 5 } }] };
    const map = createTmj([createObjectLayer("things", instance)], {
      tilesets: [{ firstgid: 7, source: "b.tsj" }],
    });
    const [object] = readMapWithFiles(map, { "t/slot.tj": template, "b.tsj": tileset }).layers[0].objects;
    expect(object).toMatchObject({ gid: 8, labels: ["slot", "new", "", "slot"], lacksTemplate: false });
    expect([object.points[0], object.points[2]]).toEqual([
      [5, 3],
      [6, 5],
    ]);
    expect(object.properties.map(({ name, value }) => `${name} ${value}`)).toEqual([
      "cost 3",
      "size 2",
      "kind 5",
    ]);
  });

  test("a template's polyline is its instances' shape", () => {
    const template = '<template><object><polyline points="0,0 100,0"/></object></template>';
    const map = createTmx('<objectgroup><object template="path.tx" x="10" y="20"/></objectgroup>');
    expect(readMapWithFiles(map, { "path.tx": template }).layers[0].objects[0].points).toEqual([
      [1, 2],
      [11, 2],
    ]);
  });
});

describe("resolving a file reference", () => {
  /** The content of each file is its own path. */
  const FILE_PATHS = [
    "game/art/tiles.png",
    "game/maps/Trees.PNG",
    "game/maps/old/tiles.png",
    "game/maps/é.png",
  ];
  const resolveReference = (files, reference) =>
    files.open("picture", reference, (bytes) => Buffer.from(bytes).toString());
  const createDroppedFiles = (paths = FILE_PATHS, map = "game/maps/a.tmx") =>
    new ReferencedFiles(map, createFileMap(Object.fromEntries(paths.map((path) => [path, path]))));
  function createDiskFiles() {
    const root = mkdtempSync(join(tmpdir(), "siegestrain-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    for (const path of FILE_PATHS) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), path);
    }
    const map = join(root, "game/maps/a.tmx");
    return { directory: dirname(map), files: new ReferencedFiles(map, createReferencedFileReader(map)) };
  }

  test.each([
    ["../art/tiles.png", FILE_PATHS[0]],
    ["..\\Art\\Tiles.png", FILE_PATHS[0]],
    ["./old/tiles.png", FILE_PATHS[2]],
    ["C:\\Users\\me\\old\\tiles.png", FILE_PATHS[2]],
    ["/nowhere/at/all/trees.png", FILE_PATHS[1]],
    ["../../../elsewhere/trees.png", FILE_PATHS[1]],
    ["e\u0301.png", FILE_PATHS[3]],
    ["rocks.png", undefined],
  ])("resolves %s the same in a dropped directory and on disk", (reference, path) => {
    expect([
      resolveReference(createDroppedFiles(), reference),
      resolveReference(createDiskFiles().files, reference),
    ]).toEqual([path, path]);
  });

  test("falls back to the file name for files dropped without directories, and records a name that two paths share", () => {
    const files = createDroppedFiles(["tiles.png"], "a.tmx");
    expect([resolveReference(files, "../art/tiles.png"), files.aliasedPaths.length]).toEqual([
      "tiles.png",
      0,
    ]);
    resolveReference(files, "../snow/tiles.png");
    expect(files.aliasedPaths).toEqual(["../snow/tiles.png"]);
  });

  test("fails if two files match equally", () => {
    const files = createDroppedFiles();
    expect(resolveReference(files, "tiles.png")).toBeUndefined();
    expect(files.failedFiles[0].cause).toMatch(/2 different files have that name/);
  });

  test.skipIf(process.platform === "win32")(
    "on disk, accepts only a regular file within the size limit",
    () => {
      const { directory, files } = createDiskFiles();
      execFileSync("mkfifo", [join(directory, "pipe.png")]);
      truncateSync(join(directory, "Trees.PNG"), 17 * 2 ** 20);
      for (const reference of ["pipe.png", "old", "Trees.PNG"]) resolveReference(files, reference);
      expect(files.failedFiles.map(({ cause }) => cause)).toEqual([
        "it is not a regular file",
        "it is not a regular file",
        "the file is 17.0 MB, and the limit is 16 MB",
      ]);
    },
  );
});

test("maps are distinguished from referenced files in a set of files", () => {
  const otherFiles = {
    "tiles.png": "",
    "tiles.json": { tilewidth: 8 },
    "notes.txt": "",
    "._a.tmx": "",
    "package.json": {},
  };
  const maps = { "level10.tmx": "", "level2.json": { ...PLAIN_TMJ, tilesets: [] } };
  expect(findMapPaths(createFileMap({ ...otherFiles, ...maps }))).toEqual(["level2.json", "level10.tmx"]);
  expect(findMapPaths(createFileMap({ "height.png": "", "README.txt": "" }))).toEqual(["height.png"]);
  const scripts = { "game.js": "start();", "map.js": 'load("map", { "layers": [{ "type":"tilelayer" }] });' };
  expect(findMapPaths(createFileMap({ ...otherFiles, ...scripts }))).toEqual(["map.js"]);
  expect(findMapPaths(createFileMap({ "tiles.tsx": "" }))).toEqual([]);
  expect(["a/b.TSX", "a/song.ogg", "a/node_modules/b.json"].filter(mayBeMapOrReferencedFile)).toEqual([
    "a/b.TSX",
  ]);
});
