import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createReferencedFileReader } from "../../src/cli/io/referenced-files.ts";
import { ReferencedFiles } from "../../src/formats/referenced-files.ts";

const root = mkdtempSync(join(tmpdir(), "siegestrain-"));
afterAll(() => rmSync(root, { recursive: true }));

// Each file holds its own path.
for (const path of [
  "private/photo.png",
  "private/tiles.png",
  "game/maps/tiles.png",
  "game/tilesets/grass.png",
  "game/notes/scan.png",
  "game-2/art/grass.png",
  "marked/game.tiled-project",
  "marked/levels/a.tmx",
  "marked/notes/scan.png",
  "Downloads/a.png",
  "Downloads/bank/statement.png",
]) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), path);
}
symlinkSync(join(root, "private/photo.png"), join(root, "game/maps/link.png"));
symlinkSync(join(root, "private"), join(root, "game/art"));

function readReference(map, reference, { kind = "picture", project } = {}) {
  const mapPath = join(root, map);
  const files = new ReferencedFiles(
    mapPath,
    createReferencedFileReader(mapPath, project && join(root, project)),
  );
  return files.open(kind, reference, (bytes) => Buffer.from(bytes).toString()) ?? files.failedFiles[0].cause;
}

test.each([
  ["game/maps/a.tmx", "../tilesets/grass.png", "game/tilesets/grass.png"],
  ["game/maps/a.tmx", "ROOT/game/tilesets/grass.png", "game/tilesets/grass.png"],
  ["game/maps/a.tmx", "ROOT/private/tiles.png", "game/maps/tiles.png"],
  ["marked/levels/a.tmx", "../notes/scan.png", "marked/notes/scan.png"],
  ["Downloads/a.tmx", "a.png", "Downloads/a.png"],
])("%s reads %s from its own project", (map, reference, expected) => {
  expect(readReference(map, reference.replace("ROOT", root))).toBe(expected);
});

test.each([
  ["game/maps/a.tmx", "ROOT/private/photo.png"],
  ["game/maps/a.tmx", "../../private/photo.png"],
  ["game/maps/a.tmx", "..\\..\\PRIVATE\\photo.png"],
  ["game/maps/a.tmx", "../notes/scan.png"],
  ["game/maps/a.tmx", "../../game-2/art/grass.png"],
  ["game/maps/a.tmx", "link.png"],
  ["game/maps/a.tmx", "../art/photo.png"],
  ["marked/levels/a.tmx", "../../private/photo.png"],
  ["Downloads/a.tmx", "bank/statement.png"],
])("%s reads %s only if --project includes it", (map, pattern) => {
  const reference = pattern.replace("ROOT", root);
  expect(readReference(map, reference)).toMatch(/outside the map's project; give --project/);
  expect(readReference(map, reference, { project: "." })).toMatch(/^[\w/-]+\.png$/);
});

test.each(["tileset", "template", "level"])(
  "a %s outside the project throws unless --project is given",
  (kind) => {
    const args = ["game/maps/a.tmx", "../../private/photo.png"];
    expect(() => readReference(...args, { kind })).toThrow(`its ${kind} `);
    expect(readReference(...args, { kind, project: "game" })).toMatch(/outside the map's project/);
  },
);

test("--project must name a directory", () => {
  expect(() => readReference("game/maps/a.tmx", "a.png", { project: "missing" })).toThrow(
    /--project .*missing: no such/,
  );
});
