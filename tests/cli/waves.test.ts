import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { MIXED_DEFENCE, MIXED_WAVE, createWaveLevel } from "../fixtures/waves.ts";
import { runCliJson, runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "waves-"));
afterAll(() => rmSync(directory, { recursive: true }));
const [level, replay] = ["level.json", "replay.json"].map((name) => join(directory, name));
writeFileSync(
  level,
  JSON.stringify(
    createWaveLevel([MIXED_WAVE.map((group) => ({ ...group, toughness: 0.5 }))], MIXED_DEFENCE, {
      wavePlanner: undefined,
    }),
  ),
);
const simulateWithPlanner = (...flags) =>
  runCliJson("simulate", level, "--wave-planner", "viral", "--quota", 4000, ...flags);

test("--wave-planner overrides the level's choice, and off is the enemy without it", () => {
  const withoutPlanner = runCliJson("simulate", level);
  expect([withoutPlanner.rollouts, runCliJson("simulate", level, "--wave-planner", "off")]).toEqual([
    0,
    withoutPlanner,
  ]);
  expect(simulateWithPlanner().lives).toBeLessThan(withoutPlanner.lives);
});

test("--quota and --difficulty change the game, and its replay holds all three settings", () => {
  const hard = simulateWithPlanner("--difficulty", "hard", "--record", replay);
  expect(hard.lives).toBeLessThan(simulateWithPlanner("--difficulty", "easy").lives);
  expect(simulateWithPlanner("--difficulty", "hard", "--quota", 1000).rollouts).toBeLessThan(
    hard.rollouts / 2,
  );
  expect(runCliJson("simulate", replay)).toEqual(hard);
  expect(runCli("simulate", replay, "--wave-planner", "off").stderr).toContain(
    "--wave-planner applies only to a level",
  );
});
