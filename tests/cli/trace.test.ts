import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sum } from "d3-array";
import { afterAll, expect, test } from "vitest";
import { parseFlameChartPaths } from "../fixtures/devtools.ts";
import { runCliJson } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "trace-"));
afterAll(() => rmSync(directory, { recursive: true }));
const [trace, csv, replay] = ["t.json", "t.CSV", "r.json"].map((name) => join(directory, name));

function readCsvColumn(name) {
  const [header, ...rows] = readFileSync(csv, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Number(row[header.indexOf(name)]));
}

test("DevTools opens a trace, with each unit's turns inside its phase and frame, and a replay gives the same work as CSV", async () => {
  const played = runCliJson(
    "simulate",
    "proving-ground",
    "--ticks",
    90,
    "--trace",
    trace,
    "--record",
    replay,
  );
  const paths = await parseFlameChartPaths(readFileSync(trace, "utf8"));
  expect(paths.filter((path) => path === "frame")).toHaveLength(90);
  expect(paths).toEqual(
    expect.arrayContaining(["frame/rules", "frame/lanes/grunt", "frame/sea/skiff", "frame/heights/climber"]),
  );

  expect(runCliJson("simulate", replay, "--trace", csv)).toEqual(played);
  const counters = JSON.parse(readFileSync(trace, "utf8")).traceEvents.filter(({ name }) => name === "work");
  expect(readCsvColumn("work_used")).toEqual(counters.map(({ args }) => args.used));
});

test("the wave planner has its own slices in a trace, and its own columns in CSV", async () => {
  const game = ["simulate", "open-field", "--bot", "herder", "--quota", 4000, "--ticks", 150, "--force"];
  const { rollouts } = runCliJson(...game, "--trace", trace);
  expect(await parseFlameChartPaths(readFileSync(trace, "utf8"))).toContain("frame/waves/opening");
  const turns = JSON.parse(readFileSync(trace, "utf8")).traceEvents.filter(({ name }) => name === "opening");
  expect(rollouts).toBeGreaterThan(0);
  expect(sum(turns, ({ args }) => args.rollouts)).toBe(rollouts);

  runCliJson(...game, "--trace", csv);
  expect(sum(readCsvColumn("rollouts"))).toBe(rollouts);
  expect(sum(readCsvColumn("work_used"))).toBe(sum(turns, ({ args }) => args.used));
  expect(sum(readCsvColumn("waves_ms"))).toBeGreaterThan(0);
});
