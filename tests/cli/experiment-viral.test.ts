import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runViralJob, createViralJobs } from "../../src/experiments/viral/trials.ts";
import { runCliJson, runCli } from "./run.ts";

const SMALL_RUN_ARGS = ["experiment", "viral", "--runs", 2, "--generations", 20, "--threads", 2];

test("experiment viral gives the trials that the page would, as JSON and as CSV", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "viral-"));
  const { settings, trials, table, claims } = runCliJson(
    ...SMALL_RUN_ARGS,
    "--seed",
    7,
    "--csv",
    join(directory.path, "trials.csv"),
  );
  const expected = createViralJobs(2, 7, 20).flatMap((job) => runViralJob(job));
  expect(trials).toEqual(expected.map((trial) => ({ ...trial, ms: expect.any(Number) })));
  expect([table.length, claims.length]).toEqual([48, 11]);
  const lines = readFileSync(join(directory.path, "trials.csv"), "utf8").trimEnd().split("\n");
  expect(lines[0]).toBe("kind,layout,variant,rates,run,optimum,fitness,generation,evaluations,ms,command");
  expect(lines[1]).toMatch(/,siegestrain experiment viral --runs 2 --seed 7 --generations 20$/);
  expect(settings).toEqual({ experiment: "viral", runs: 2, seed: 7, generations: 20 });
  expect(lines).toHaveLength(1 + 2 * 48 + 20 * 8);
});

test("experiment viral prints each setting with its spread, and a verdict for each claim", () => {
  const { stdout } = runCli(...SMALL_RUN_ARGS);
  expect(stdout.match(/^\w+ +\d0\/\d+ +\d\.\d{3} ± \d\.\d{3} /gm)).toHaveLength(48);
  expect(stdout.match(/^(held|failed|open) /gm)).toHaveLength(11);
  expect(stdout).toContain("siegestrain experiment viral --runs 2 --seed 1 --generations 20");
});

test("experiment viral refuses an unwritable CSV path before any work", () => {
  expect(runCli("experiment", "viral", "--csv", "docs")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: "error: docs: is a directory, not a file\n",
  });
});
