import { describe, expect, test } from "vitest";
import { decodeText } from "../../../src/formats/reading.ts";
import { readTiledMap } from "../../../src/formats/tiled/map.ts";
import { importFile } from "../../../src/import/import-file.ts";
import { decodeDocument } from "../../../src/import/file-kinds.ts";
import { hasData, readData } from "../../fixtures/public-data.ts";
import { expectFormatError } from "../../fixtures/format-errors.ts";
import { expectPlayable } from "./playable.ts";

const importLevel = (path) => importFile(path, readData(`tiled/${path}`)).level;
const WITHOUT_PATH = /flipped|orthogonal-infinite|shifted/;

describe.skipIf(!hasData("tiled"))("third-party Tiled maps", () => {
  test("each matches the tiles from an independent parser, and imports if it has a path", () => {
    for (const [path, { tileLayers }] of Object.entries(JSON.parse(readData("tiled/EXPECTED.json")))) {
      const { layers } = readTiledMap(decodeDocument(decodeText(readData(`tiled/${path}`))));
      for (const [name, { nonEmpty, gidSumWithoutFlags }] of Object.entries(tileLayers)) {
        const { tiles } = layers.find(
          (layer) => layer.kind === "tiles" && layer.name === name.split("/").at(-1),
        );
        const sum = tiles.reduce((total, tile) => total + tile[2], 0);
        expect([tiles.length, sum], `${path} ${name}`).toEqual([nonEmpty, gidSumWithoutFlags]);
      }
      if (WITHOUT_PATH.test(path)) expectFormatError(() => importLevel(path), "it has no enemy path");
      else expect(importLevel(path).waves, path).toHaveLength(8);
    }
  });

  test.each([
    ["td/fxgl/td1.tmx", ["0,9 to 25,5"]],
    ["td/fxgl/td5.tmx", ["0,1 to 25,4", "0,10 to 25,7"]],
    ["td/chiikawa/level.tmj", ["12,0 to 3.97,15"]],
    ["td/flutter-basic-td/level1.tmx", ["1.5,7.5 to 18.5,7.5"]],
    [
      "td/monsterwar/level1.tmj",
      ["0,15.52", "13.92,19", "13.92,19", "25,2.5"].map((start) => `${start} to 5.48,5.54`),
    ],
  ])("%s imports with the expected lanes, and is playable", (path, ends) => {
    const level = importLevel(path);
    expect(level.lanes.map(({ start, goal }) => `${start} to ${goal}`)).toEqual(ends);
    expectPlayable(level);
  });

  test("tile objects are anchored at their bottom left, and group offsets add up", () => {
    const { terrain } = importLevel("td/fxgl/td1.tmx");
    expect([terrain[9][4], terrain.join("").match(/\./g).length]).toEqual([".", 14]);
    expect(importLevel("derived/td5-group-offset-rotated.tmx").lanes[0].start).toEqual([0.81, 1.31]);
  });
});
