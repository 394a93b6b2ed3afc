import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createWaypointGrid, readJson } from "../fixtures/games.ts";
import { runCliProcess, runCliJson, PROGRAM, runCli } from "./run.ts";

const MINIMAL_LEVEL = "tests/samples/level-v1-least.json";
const FULL_LEVEL = "tests/samples/level-v1-full.json";
const directory = mkdtempSync(join(tmpdir(), "siegestrain-"));
afterAll(() => rmSync(directory, { recursive: true }));

function writeTempFile(name, content) {
  const path = join(directory, name);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

function expectSingleError(args, ...parts) {
  const { status, stdout, stderr } = runCli(...args);
  expect({ status, stdout, lines: stderr.trim().split("\n").length }).toEqual({
    status: 1,
    stdout: "",
    lines: 1,
  });
  for (const part of parts) expect(stderr).toContain(part);
}

test.each([[[]], [["play"]], [["plan", "lanes"]], [["simulate"]]])("%j has --help", (command) => {
  expect(runCli(...command, "--help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Usage:"),
  });
});

test("a separate process gives the same output and exit status as the tests' shared thread", () => {
  for (const args of [
    ["check", FULL_LEVEL],
    ["check", "nowhere.json"],
    ["check", "--nonsense"],
  ])
    expect(runCliProcess(...args)).toMatchObject(runCli(...args));
});

describe("plan lanes", () => {
  test("prints the route, its points from start to goal, and the creep's remaining life", () => {
    const plan = runCliJson("plan", "lanes", MINIMAL_LEVEL, "--evaluations", 300);
    const distance = 5 + 2 * Math.hypot(5, 2);
    expect(plan).toMatchObject({
      route: [1, 1],
      life: 100,
      distance: expect.closeTo(distance),
      fitness: expect.closeTo(100 / distance),
    });
    expect(plan.points).toEqual([
      [0.5, 4.5],
      [5.5, 4.5],
      [10.5, 6.5],
      [15.5, 4.5],
    ]);
    expect(plan.evaluations).toSatisfy((count) => count > 290 && count <= 300);
  });

  test("no planner beats exhaustive, and the default beats shortest", () => {
    const [exhaustive, viral, shortest, ...others] = [
      "exhaustive",
      "viral",
      "shortest",
      "paper",
      "additive",
      "beam",
    ].map(
      (planner) =>
        runCliJson("plan", "lanes", "sandbox", "--planner", planner, "--creep", "shielded", "--life", 150)
          .fitness,
    );
    expect(Math.max(viral, shortest, ...others)).toBeLessThanOrEqual(exhaustive);
    expect(viral).toBeGreaterThan(shortest);
  });

  test("the seed and the paper's switches each change the search, and nothing else does", () => {
    const planRoute = (...flags) =>
      runCliJson(
        "plan",
        "lanes",
        "sandbox",
        "--planner",
        "paper",
        "--evaluations",
        60,
        ...flags,
      ).route.join();
    expect(planRoute()).toBe(planRoute("--seed", 1));
    expect(
      new Set([
        planRoute(),
        planRoute("--seed", 2),
        planRoute("--no-virus"),
        planRoute("--no-custom-mutation"),
      ]).size,
    ).toBe(4);
  });

  test("with too little work to find an open route, returns the fallback and warns", () => {
    const { stdout, stderr } = runCli(
      "plan",
      "lanes",
      "sandbox",
      "--evaluations",
      1,
      "--planner",
      "beam",
      "--json",
    );
    expect([JSON.parse(stdout).fallback, stderr]).toEqual([true, expect.stringContaining("no open route")]);
  });

  test("exhaustive refuses a lane that is too large", () => {
    const lanes = [
      { start: [0.5, 0.5], goal: [15.5, 0.5], lines: createWaypointGrid(Array(30).fill(9), [1, 2, 3]) },
    ];
    const file = writeTempFile("large.json", { ...readJson(MINIMAL_LEVEL), lanes });
    expectSingleError(["plan", "lanes", file, "--planner", "exhaustive"], "large.json", "routes");
  });
});

describe("simulate", () => {
  test("a recorded game replays to the same result", () => {
    const file = join(directory, "game.json");
    const played = runCliJson("simulate", FULL_LEVEL, "--bot", "herder", "--seed", 4, "--record", file);
    expect(Object.keys(played)).toEqual(["outcome", "ticks", "lives", "gold", "hash", "rollouts"]);
    expect([played.outcome, runCliJson("simulate", file)]).toEqual(["won", played]);
    expectSingleError(["simulate", file, "--seed", 2], "game.json", "--seed");

    const altered = writeTempFile("altered.json", { ...JSON.parse(readFileSync(file, "utf8")), seed: 5 });
    expect(runCli("simulate", altered)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("played out differently"),
    });
    expectSingleError(["plan", "lanes", file], "game.json", "not a level");
    expectSingleError(["check", "assets/maps/train-astern.png"], "not a level", "must be imported");
  });

  test("an idle player loses, and a sandbox stops unfinished", () => {
    expect(runCliJson("simulate", "levels/open-field.json")).toMatchObject({ outcome: "lost", lives: 0 });
    expect(runCliJson("simulate", MINIMAL_LEVEL)).toMatchObject({ outcome: "unfinished", ticks: 3600 });
  });

  test("refuses to record over the level file", () => {
    const file = writeTempFile("precious.json", readJson(FULL_LEVEL));
    expectSingleError(["simulate", file, "--record", file], "overwrite");
    expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(readJson(FULL_LEVEL));
  });
});

test("bad input gets one message that names the file and the cause", () => {
  const huge = writeTempFile("huge.json", "");
  truncateSync(huge, 100 * 1024 * 1024);
  expectSingleError(["simulate", huge], "huge.json", "the limit is");
  expectSingleError(["simulate", "nowhere.json"], "nowhere.json", "no such file");
  expectSingleError(["simulate", directory], directory, "directory");
  expectSingleError(["simulate", writeTempFile("cut.json", '{\n"version": }')], "cut.json", "not valid JSON");
  expectSingleError(
    ["plan", "lanes", writeTempFile("bad.json", { ...readJson(MINIMAL_LEVEL), width: 0 })],
    "bad.json",
    "width",
  );
  expectSingleError(
    ["simulate", FULL_LEVEL, "--record", join(directory, "no", "such.json")],
    "such.json",
    "no such file",
  );
  expectSingleError(["plan", "lanes", MINIMAL_LEVEL, "--life", "lots"], "--life");
  expectSingleError(["simulat", FULL_LEVEL], 'unknown command "simulat"');
});

test("with no command it serves the game on loopback, cross-origin isolated", async () => {
  const server = spawn(process.execPath, [PROGRAM, "--port", "0", "--json"]);
  onTestFinished(() => void server.kill());
  const url = new URL(JSON.parse(await once(server.stdout, "data")).url);
  const response = await fetch(url);
  expect([url.hostname, response.headers.get("cross-origin-embedder-policy")]).toEqual([
    "127.0.0.1",
    "require-corp",
  ]);
  expect(await response.text()).toContain("<title>Siegestrain</title>");
  expect((await fetch(new URL("missing.js", url))).status).toBe(404);
  expect(runCli("play", "--port", url.port)).toMatchObject({
    status: 0,
    stdout: `Siegestrain is already running at ${url}\n`,
  });
  expect(runCliJson("play", "--port", url.port)).toEqual({ url: url.href });
});
