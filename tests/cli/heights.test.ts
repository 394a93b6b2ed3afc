import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { afterAll, expect, test } from "vitest";
import { RAVINE } from "../planners/heights/problems.ts";
import { runCliJson, runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "heights-"));
afterAll(() => rmSync(directory, { recursive: true }));

function writeTempFile(name, bytes) {
  writeFileSync(join(directory, name), bytes);
  return join(directory, name);
}

const png = encode({
  ...RAVINE.field,
  channels: 1,
  depth: 16,
  data: Uint16Array.from(RAVINE.field.heights, (height) => height * 65535),
});
const ENDPOINT_FLAGS = ["--from", "4,50", "--to", "91,50"];

test("plan heights takes the bridge, unless climbing is free", () => {
  const map = writeTempFile("ravine.png", png);
  const { points, cost, samples } = runCliJson("plan", "heights", map, ...ENDPOINT_FLAGS);
  expect([points[0], points.at(-1)]).toEqual([RAVINE.start, RAVINE.goal]);
  expect(cost).toBeGreaterThan(110);
  expect(cost).toBeLessThan(120);
  const reference = runCliJson(
    "plan",
    "heights",
    map,
    ...ENDPOINT_FLAGS,
    "--planner",
    "dijkstra",
    "--climb",
    0,
  );
  expect(reference.cost).toBe(87);
  expect(reference.samples).toBeGreaterThan(samples);
});

test.each([
  ["--to 96,50 is outside the 96 × 64 image", png, ["--from", "4,50", "--to", "96,50"]],
  [
    "the PNG is damaged or cut short (the chunk at byte 33 runs past the file's 100 bytes)",
    png.subarray(0, 100),
    ENDPOINT_FLAGS,
  ],
  ["the image is 65632 × 64, and the limit is 4097 × 4097", png.with(17, 1).subarray(0, 40), ENDPOINT_FLAGS],
  ["not a PNG image", Buffer.from("P5"), ENDPOINT_FLAGS],
])("plan heights reports the error: %s", (cause, bytes, flags) => {
  const map = writeTempFile("bad.png", bytes);
  expect(runCli("plan", "heights", map, ...flags)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: `error: ${map}: ${cause}\n`,
  });
});

test("experiment heights sets our figures beside the paper's, whatever the number of threads", () => {
  const csv = join(directory, "runs.csv");
  const [singleThreaded, multiThreaded] = [1, 2].map((threads) =>
    runCliJson("experiment", "heights", "--runs", 2, "--population", 24, "--threads", threads, "--csv", csv),
  );
  expect(multiThreaded).toEqual(singleThreaded);
  const ratio = singleThreaded.runs.reduce((sum, run) => sum + run.divided / run.single / 2, 0);
  expect(singleThreaded.table).toContainEqual({
    measure: expect.any(String),
    ours: expect.closeTo(ratio),
    paper: 0.78,
  });
  expect(readFileSync(csv, "utf8")).toMatch(/^run,generations,.*\n1,.*\n2,.*\n$/);
});
