import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { createLandLevel, createWaypointGrid, loadShippedLevel } from "../fixtures/games.ts";
import { PLAIN_TMX } from "../fixtures/tiled-maps.ts";
import { runCliJson, runCli } from "./run.ts";

let directory;
beforeEach(() => void (directory = mkdtempSync(join(tmpdir(), "siegestrain-"))));
afterEach(() => rmSync(directory, { recursive: true }));

const readText = (path) => readFileSync(path, "utf8");
function prepareFile(name, text) {
  if (text !== undefined) writeFileSync(join(directory, name), text);
  return join(directory, name);
}

test("importing again keeps the edited waves and the $schema", () => {
  const [map, output] = [prepareFile("ROAD.TMX", PLAIN_TMX), prepareFile("road.json")];
  expect(runCli("import", map, "-o", output, "--no-tune").stdout).toMatch(
    /^read: a Tiled map[^]*left out: [^]*wrote .*8 waves\n$/,
  );
  const first = JSON.parse(readText(output));
  const edited = { ...first, $schema: "level.schema.json", waves: first.waves.slice(6) };
  writeFileSync(output, JSON.stringify(edited));
  expect(runCliJson("import", map, "-o", output)).toMatchObject({ name: "ROAD", lanes: 1, waves: 2 });
  expect(JSON.parse(readText(output))).toEqual(edited);
});

test("an invalid map, or an unrelated file at the output path, changes no file", () => {
  const levelText = JSON.stringify(createLandLevel());
  const [level, bad, map] = [
    prepareFile("a.json", levelText),
    prepareFile("bad.tmx", PLAIN_TMX.replace(",7,", ",x,")),
    prepareFile("a.tmx", PLAIN_TMX),
  ];
  const failures = [
    ["import", bad, "-o", level],
    ["import", map, "-o", bad],
    ["export", level, "-o", map],
  ].map((args) => runCli(...args));
  expect(failures).toMatchObject([
    { status: 1, stdout: "", stderr: `error: ${bad}: layer "Road": tile 81 is "x", which is no tile ID\n` },
    { status: 1, stderr: expect.stringContaining(`${bad}: exists, and is not a valid level`) },
    { status: 1, stderr: expect.stringContaining(`${map}: exists, and is not an earlier export`) },
  ]);
  expect([readText(level), readText(map), readdirSync(directory).length]).toEqual([levelText, PLAIN_TMX, 3]);
});

test("an exported level imports back, whatever the case of its extension", () => {
  const [map, output] = [prepareFile("a.TMJ"), prepareFile("a.json")];
  expect(runCliJson("export", "two-lanes", "-o", map).written).toEqual([
    map,
    prepareFile("siegestrain-ground.png"),
  ]);
  runCliJson("import", map, "-o", output);
  expect(parseLevel(JSON.parse(readText(output)))).toEqual(loadShippedLevel("two-lanes"));
});

test("check warns of a level with no choice of route, and fails on an invalid one", () => {
  const singleRouteLevel = createLandLevel({}, createWaypointGrid([10], [5]));
  expect(runCli("check", prepareFile("dull.json", JSON.stringify(singleRouteLevel)))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('warning: lane "lane-1": dodging has almost nothing to gain'),
  });
  const bad = prepareFile("bad.json", JSON.stringify({ ...singleRouteLevel, lives: 0 }));
  expect(runCli("check", bad)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${bad}: lives: `),
  });
});
