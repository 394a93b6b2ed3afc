import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { afterAll, expect, test } from "vitest";
import { PLAIN_TMX } from "../fixtures/tiled-maps.ts";
import { runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "flags-"));
afterAll(() => rmSync(directory, { recursive: true }));
const [png, tmx, output] = ["hill.png", "road.tmx", "level.json"].map((name) => join(directory, name));
const data = Uint8Array.from({ length: 256 }, (_, index) => index);
writeFileSync(png, encode({ width: 16, height: 16, channels: 1, data }));
writeFileSync(tmx, PLAIN_TMX);

const HEIGHTS = ["plan", "heights", png, "--from", "1,1", "--to", "14,14", "--seed", 2, "--stride", 2];
const IMPORT = ["-o", output, "--force", "--as", "heights", "--road-width", 3, "--no-tune"];
const TRAIN = ["train", "--runs", 1, "--population", 2, "--generations", 1, "--ships", 5];

// Each command also gets flags that it does read, which must cause no warning.
test.each([
  [
    ["viral ignores --width, which is for beam", "viral ignores --no-virus, which is for paper"],
    ["plan", "lanes", "first-light", "--no-virus", "--width", 4, "--seed", 2],
  ],
  [
    ["coarse ignores --seed, which is for divide, paper-divide and paper-single"],
    [...HEIGHTS, "--planner", "coarse"],
  ],
  [
    ["paper-divide ignores --stride, which is for divide and coarse"],
    [...HEIGHTS, "--planner", "paper-divide"],
  ],
  [["paper ignores --ships, which is for gamma"], [...TRAIN, "--preset", "paper"]],
  [["a PNG image ignores --road-width, which is for a Tiled map"], ["import", png, ...IMPORT]],
  [["a Tiled map ignores --as, which is for a PNG image"], ["import", tmx, ...IMPORT]],
  [
    ["bot", "difficulty"].map((flag) => `a sandbox ignores --${flag}, which is for a level with waves`),
    ["simulate", "sandbox", "--ticks", 1, "--bot", "herder", "--difficulty", "hard"],
  ],
  [
    ["--heedless ignores --wave-planner, which is for enemies that heed towers"],
    [
      "simulate",
      "first-light",
      "--ticks",
      1,
      "--heedless",
      "--wave-planner",
      "viral",
      "--difficulty",
      "hard",
    ],
  ],
])("%s", (warnings, command) => {
  const { status, stderr } = runCli(...command);
  expect([status, stderr.match(/.* ignores .*/g)]).toEqual([0, warnings]);
});
