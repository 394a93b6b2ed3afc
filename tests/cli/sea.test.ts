import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { parseGenome } from "../../src/formats/sea/genome-file.ts";
import { createSeaPng } from "../fixtures/sea-maps.ts";
import { runCliJson, runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "siegestrain-"));
afterAll(() => rmSync(directory, { recursive: true }));

function writeTempFile(name, content) {
  const path = join(directory, name);
  writeFileSync(path, content);
  return path;
}

function expectSingleError(args, file, cause) {
  const { status, stdout, stderr } = runCli(...args);
  expect({ status, stdout, lines: stderr.trim().split("\n").length }).toEqual({
    status: 1,
    stdout: "",
    lines: 1,
  });
  expect(stderr).toContain(file);
  expect(stderr).toContain(cause);
}

const MAP = writeTempFile("bay.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
const PAPER_GENOME = "tests/samples/genome-v1-paper.json";
const DRAWN_MAP = writeTempFile("drawn.png", createSeaPng(["S.......G", ".~~~~~~~."]));
const SMALL_RUN_FLAGS = ["--population", 4, "--generations", 2];

describe("plan sea", () => {
  const endpointFlags = ["--from", "0,0", "--to", "2,1"];

  test("lists every cell, with the length and the cost", () => {
    expect(runCliJson("plan", "sea", MAP, ...endpointFlags)).toMatchObject({
      reached: true,
      points: [
        [0, 0],
        [1, 0],
        [2, 0],
        [2, 1],
      ],
      length: 3,
      cost: 30,
      expansions: 3,
    });
  });

  test("a scenario file gives results in its order, including unreachable goals", () => {
    const queries = ["0 0 2 2", "0 0 4 0", "1 1 0 0", "0 0 1 1", "4 1 4 1"];
    const scaled = "0 bay.map 10 6 0 3 5 3 0\n";
    const scenarios = writeTempFile(
      "bay.scen",
      queries.map((query) => `0 bay.map 5 3 ${query} 4\n`).join("") + scaled,
    );
    expect(runCliJson("plan", "sea", MAP, "--scen", scenarios, "--planner", "astar")).toMatchObject([
      { reached: true, length: 4 },
      { reached: false, reason: "no water joins the start to the goal", expansions: 0 },
      { reached: false, reason: "the start is on land" },
      { reached: false, reason: "the goal is on land" },
      { reached: true, length: 0, points: [[4, 1]] },
      { reached: true, length: expect.closeTo(3 + 2 * Math.SQRT2) },
    ]);
  });

  test("without --json it says why a goal was not reached, and still succeeds", () => {
    expect(runCli("plan", "sea", MAP, "--from", "0,0", "--to", "4,0")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("no water joins the start to the goal"),
    });
  });

  test("a PNG's marks are the ends unless others are given, and a diagonal is √2 long", () => {
    const { points, length, course } = runCliJson("plan", "sea", DRAWN_MAP, "--to", "8,1");
    expect([points[0], points.at(-1)]).toEqual([
      [0, 0],
      [8, 1],
    ]);
    expect(course).toEqual([
      [0, 0],
      [8, 1],
    ]);
    expect(length).toBeCloseTo(7 + Math.SQRT2);
  });

  test("it keeps clear of the boats beside the map, or of those that --entities names", () => {
    const planSea = (...args) => runCliJson("plan", "sea", "assets/maps/train-astern.png", ...args);
    const withoutBoats = planSea("--entities", writeTempFile("none.json", "[]"));
    expect(withoutBoats.points.at(-1)).toEqual([120, 44]);
    expect(planSea().length).toBeGreaterThan(withoutBoats.length + 2);
  });

  test("a genome replaces the shipped one, and selects its preset", () => {
    const planSea = (...args) => runCliJson("plan", "sea", "assets/maps/train-astern.png", ...args);
    const customPlan = planSea("--genome", PAPER_GENOME);
    expect(customPlan).toEqual(planSea("--genome", PAPER_GENOME, "--planner", "paper"));
    expect(customPlan.points).not.toEqual(planSea("--planner", "paper").points);
  });

  const huge = writeTempFile("huge.map", "");
  truncateSync(huge, 17 * 1024 * 1024);

  test.each([
    ["no such file", [], join(directory, "absent.map")],
    ["the limit is 16 MB", [], huge],
    ["cut short", [], writeTempFile("cut.png", readFileSync(DRAWN_MAP).subarray(0, 50))],
    ["marks no start, so give --from", [], MAP],
    ["--to 5,0 is off the 5 × 3 map", ["--from", "0,0", "--to", "5,0"], MAP],
    ["line 1: is for a 9 × 0 map", [MAP, "--scen"], writeTempFile("other.scen", "0 other.map 9 0 0 0 1 1 1")],
    ["not valid JSON", [MAP, ...endpointFlags, "--genome"], writeTempFile("genome.json", "{\n")],
    ["astar has no genes", [MAP, ...endpointFlags, "--planner", "astar", "--genome"], PAPER_GENOME],
    [
      "[0].heading: missing",
      [MAP, ...endpointFlags, "--entities"],
      writeTempFile("boats.json", '[{"x":1,"y":0}]'),
    ],
  ])("bad input gets one line that names the file: %s", (cause, args, file) => {
    expectSingleError(["plan", "sea", ...args, file], file, cause);
  });
});

describe("train", () => {
  test("a seed gives the same winner on any number of threads, and that is what it saves", () => {
    const output = join(directory, "winner.json");
    const runTrain = (...args) =>
      runCliJson("train", ...SMALL_RUN_FLAGS, "--runs", 3, "--coasts", 1, ...args);
    const winner = runTrain("--seed", 7, "--threads", 1, "-o", output);
    expect(runTrain("--seed", 7, "--threads", 3)).toEqual(winner);
    expect(runTrain("--seed", 8, "--threads", 1).genes).not.toEqual(winner.genes);
    expect(parseGenome(JSON.parse(readFileSync(output, "utf8")))).toMatchObject({
      preset: "gamma",
      genes: winner.genes,
    });
  });

  test("it trains on the maps given, and scores its winner on the unseen ones", () => {
    const unseen = writeTempFile("unseen.png", createSeaPng(["S..G"]));
    const { stdout, stderr } = runCli(
      "train",
      DRAWN_MAP,
      "--unseen",
      unseen,
      "--preset",
      "paper",
      "--runs",
      1,
      ...SMALL_RUN_FLAGS,
    );
    expect(stdout).toMatch(/^training: winner +8 +80 +7 +0$/m);
    expect(stdout).toMatch(/^unseen: winner +3 +30 +- +0$/m);
    expect(stderr).toContain("2/2 generations");
  });

  test("fits a paper preset for closeness alone, and `plan sea` uses the result", () => {
    const output = join(directory, "fitted.json");
    const unseen = writeTempFile("far.png", createSeaPng(["S..G"]));
    const flags = ["--preset", "paper-literal", "--closeness-only", "--runs", 1, "-o", output];
    const { scores } = runCliJson("train", DRAWN_MAP, "--unseen", unseen, ...flags);
    expect(runCliJson("plan", "sea", DRAWN_MAP, "--genome", output).expansions).toBe(
      scores.training.expansions,
    );
    expect(parseGenome(JSON.parse(readFileSync(output, "utf8"))).planner).toBe("paper-literal");
  });

  test.each([
    ["has no blue route", [], writeTempFile("undrawn.png", createSeaPng(["S.G"]))],
    ["has no red goal", [], writeTempFile("endless.png", createSeaPng(["S~."]))],
    ["no water joins", [], writeTempFile("walled.png", createSeaPng(["S~#G"]))],
    ["both a training map and an unseen one", [], "assets/maps/unseen-convoy.png"],
    ["would overwrite an input", [DRAWN_MAP, "-o"], DRAWN_MAP],
  ])("it refuses before any work: %s", (cause, args, file) => {
    expectSingleError(["train", ...SMALL_RUN_FLAGS, ...args, file], file, cause);
  });
});

describe("experiment gamma", () => {
  test("it gives Tables II and III beside the paper's, and every run in the CSV", () => {
    const csv = join(directory, "runs.csv");
    const { tableII, tableIII, runs } = runCliJson(
      "experiment",
      "gamma",
      ...SMALL_RUN_FLAGS,
      "--runs",
      2,
      "--csv",
      csv,
    );
    expect(tableII.map(({ paper }) => paper.expansions)).toEqual([432, undefined, 5924, 1958, undefined]);
    expect(tableIII.map(({ paper }) => paper.expansions)).toEqual([413, undefined, 2812, 3718, undefined]);
    expect(runs.map(({ score, unseen }) => [score, unseen])).toContainEqual([
      tableII[0].ours,
      tableIII[0].ours,
    ]);
    expect(tableII[1].ours.cost).toBeCloseTo((runs[0].score.cost + runs[1].score.cost) / 2);

    const [header, ...rows] = readFileSync(csv, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => line.split(","));
    const getColumn = (name) => rows.map((row) => Number(row[header.indexOf(name)]));
    expect([getColumn("run"), runs.map(({ run }) => run)]).toEqual([
      [1, 2],
      [1, 2],
    ]);
    expect(getColumn("unseen_cost")).toEqual(runs.map(({ unseen }) => unseen.cost));
  });

  test("its text has each figure's ratio to the chosen GAMMA's, and it plots the curves under either rule", () => {
    const svg = join(directory, "curves.svg");
    const flags = ["--runs", 1, "--preset", "paper-literal", "--svg", svg];
    const { stdout } = runCli("experiment", "gamma", ...SMALL_RUN_FLAGS, ...flags);
    expect(stdout).toMatch(/Table II:[^]*5924 \(13\.71\)[^]*Table III:[^]*2812 \(6\.81\)[^]*Figure 13:/);
    expect(readFileSync(svg, "utf8")).toMatch(/class="curve"[^]*--preset paper-literal/);
  });
});
