import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createSimulateCommand } from "../../src/cli/commands/simulate.ts";
import { createSweepCommand } from "../../src/cli/commands/sweep/sweep.ts";
import { PLOT_OUTPUT, RowFile, ROWS_OUTPUT } from "../../src/cli/commands/sweep/sweep-output.ts";
import { parseSweep, SETTING_NAMES } from "../../src/cli/commands/sweep/sweep-settings.ts";
import { listSweepGames } from "../../src/experiments/sweep/sweep.ts";
import { PROGRAM, ROOT, runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "siegestrain sweep "));
afterAll(() => rmSync(directory, { recursive: true }));

const readText = (path) => readFileSync(path, "utf8");
function writeTempFile(name, content) {
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

async function runSimulate(...args) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await createSimulateCommand().parseAsync([...args.map(String), "--json"], { from: "user" });
  const [[printed]] = log.mock.calls;
  log.mockRestore();
  return JSON.parse(printed);
}

test("every flag of simulate can be varied, except its output flags", () => {
  const names = createSimulateCommand().options.map((option) => option.name());
  expect(names.filter((name) => !SETTING_NAMES.includes(name))).toEqual(["record", "trace", "force", "json"]);
});

test("each row is the game that simulate plays, and the CSV holds the same rows", async () => {
  const levels = ["first-light", writeTempFile("own level.json", readText(`${ROOT}levels/open-field.json`))];
  const [csv, svg] = ["runs.csv", "runs.svg"].map((name) => join(directory, name));
  const fixed = ["--ticks", 60, "--difficulty", "hard", "--wave-planner", "climb"];
  const varied = ["--vary", "quota=100,300", "--vary", "heedless", "--seed", 7, "--seeds", 2];
  const outputs = ["--csv", csv, "--svg", svg, "--json", "--threads", 2];
  const { rows, summary } = JSON.parse(runCli("sweep", ...levels, ...fixed, ...varied, ...outputs).stdout);

  expect(new Set(rows.map(({ hash }) => hash)).size).toBe(16);
  for (const { level, seed, quota, heedless, ...result } of rows) {
    const flags = [...(heedless ? ["--heedless"] : []), "--seed", seed, "--quota", quota];
    const errorSpy = vi.spyOn(console, "error").mockImplementation(() => {});
    expect(result).toEqual(await runSimulate(level, ...fixed, ...flags));
    errorSpy.mockRestore();
  }
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((line) => `${line.join()}\n`);
  expect(readText(csv)).toBe(lines.join(""));
  expect([summary.length, summary[0]]).toMatchObject([
    8,
    {
      level: "first-light",
      quota: 100,
      heedless: false,
      games: 2,
      rollouts: { mean: (rows[0].rollouts + rows[1].rollouts) / 2 },
    },
  ]);
  expect([ROWS_OUTPUT.start.test(readText(csv)), PLOT_OUTPUT.start.test(readText(svg))]).toEqual([
    true,
    true,
  ]);
});

test("a user's bot starts each game afresh, a failure loses no other row, and stopping keeps the finished ones", async () => {
  const bot = writeTempFile(
    "bot.mjs",
    `let games = 0;
    export default ({ world }) => {
      if (++games > 1) throw new Error("state was kept");
      if (world.seed === 2) process.exit(3);
      console.log("playing", world.seed);
      return () => { while (world.seed === 4); };
    };`,
  );
  const [csv, svg] = ["stopped.csv", "stopped.svg"].map((name) => join(directory, name));
  const flags = [
    "--bot",
    bot,
    "--vary",
    "seed=2,1,4",
    "--ticks",
    1,
    "--threads",
    1,
    "--csv",
    csv,
    "--svg",
    svg,
    "--json",
  ];
  const child = spawn(process.execPath, [PROGRAM, "sweep", "first-light", ...flags.map(String)]);
  const printed = { stdout: "", stderr: "" };
  for (const name in printed) child[name].on("data", (chunk) => (printed[name] += chunk));
  const closed = once(child, "close");
  await vi.waitUntil(() => printed.stderr.includes("playing 4") || child.exitCode !== null, {
    timeout: 300_000,
  });
  // This is what a kill would leave.
  const rowsSoFar = readText(csv);
  child.kill("SIGTERM");

  expect((await closed)[0]).toBe(143);
  expect(JSON.parse(printed.stdout)).toMatchObject({
    rows: [{ seed: 1 }],
    failures: [{ seed: 2, error: expect.stringContaining("exited early, with code 3") }],
  });
  expect([rowsSoFar.split("\n").length, readText(csv)]).toEqual([3, rowsSoFar]);
  expect(readText(svg)).toContain("Incomplete");
});

test("an interrupted sweep leaves a finished one intact, even with --force", async () => {
  const [csv, svg] = ["finished.csv", "finished.svg"].map((name) => join(directory, name));
  const common = ["sweep", "first-light", "--ticks", "1", "--threads", "1", "--csv", csv, "--svg", svg];
  expect([runCli(...common).status, runCli(...common).status]).toEqual([0, 0]);
  const partialCsv = join(directory, "finished.partial.csv");
  expect(existsSync(partialCsv)).toBe(false);
  const finished = [readText(csv), readText(svg)];

  const bot = writeTempFile(
    "stalling.mjs",
    "export default ({ world }) => () => { while (world.seed === 2); };",
  );
  const child = spawn(process.execPath, [PROGRAM, ...common, "--bot", bot, "--force"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  await vi.waitUntil(() => existsSync(partialCsv) || child.exitCode !== null, { timeout: 300_000 });
  child.kill("SIGINT");
  expect([(await closed)[0], readText(csv), readText(svg)]).toEqual([130, ...finished]);
  expect(readText(partialCsv).trimEnd().split("\n")).toHaveLength(2);
  expect(readText(join(directory, "finished.partial.svg"))).toContain("Incomplete");
});

test("closed standard streams lose no row and no plot", async () => {
  const [csv, svg] = ["piped.csv", "piped.svg"].map((name) => join(directory, name));
  const bot = writeTempFile(
    "verbose.mjs",
    'export default () => () => { for (let i = 0; i < 9; i++) console.error("x".repeat(1e5)); };',
  );
  const flags = ["--bot", bot, "--seeds", "2", "--ticks", "1", "--threads", "1", "--csv", csv, "--svg", svg];
  const child = spawn(process.execPath, [PROGRAM, "sweep", "first-light", ...flags]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, "close"))[0]).toBe(0);
  expect([readText(csv).trimEnd().split("\n").length, PLOT_OUTPUT.start.test(readText(svg))]).toEqual([
    3,
    true,
  ]);
});

const createVaryArgs = (text) => ["first-light", "--vary", text];
const notes = writeTempFile("notes.csv", "level,seed,my notes\n");
const drawing = writeTempFile("drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>');

test.each([
  [createVaryArgs("budget=1,2"), /no such setting of a game; there are level, seed, bot/],
  [createVaryArgs("record=a.json"), /no such setting/],
  [createVaryArgs("quota=100,lots"), /'lots' is invalid. Expected a whole number/],
  [createVaryArgs("quota=80,000"), /write 80000/],
  [createVaryArgs("quota=100,"), /a value is missing/],
  [createVaryArgs("quota"), /list its values/],
  [createVaryArgs("quota=5,5"), /5 is listed twice/],
  [createVaryArgs("wave-planner=viral,smart"), /Allowed choices are viral/],
  [createVaryArgs("heedless=maybe"), /Expected true or false/],
  [createVaryArgs("level=first-light"), /named twice/],
  [[...createVaryArgs("quota=1"), "--vary", "quota=2"], /given twice/],
  [[...createVaryArgs("quota=1"), "--quota", "2"], /--quota sets what --vary quota varies/],
  [[...createVaryArgs("seed=1,2"), "--seeds", "2"], /leave out one/],
  [[...createVaryArgs("difficulty"), "--seeds", "50000"], /150000 games/],
  [[], /name a level/],
  [createVaryArgs("bot=idle,herdr"), /^herdr: no such file; the shipped bots are/],
  [["first-light", "nowhere"], /nowhere: no such file/],
  [[`${ROOT}tests/samples/replay-v1.json`], /replay/],
  [["first-light", "--csv", notes], /exists, and is not a sweep's table/],
  [["first-light", "--svg", drawing], /exists, and is not a sweep's plot/],
  [["first-light", "--csv", join(directory, "both"), "--svg", join(directory, "both")], /the same file/],
  [["first-light", "--bot", notes, "--csv", notes, "--force"], /would overwrite an input/],
])("%j is refused before any game", async (args, message) => {
  await expect(createSweepCommand().parseAsync(args, { from: "user" })).rejects.toThrow(message);
});

test("--vary accepts spaces, dashes and any case, and a formula in the CSV is escaped", () => {
  const sweep = parseSweep(['=SUM(1,"2")'], { vary: ["--quota = 10, 20", "heedless=On"], seeds: 1 });
  const path = join(directory, "names.csv");
  new RowFile({ path }, sweep).add(listSweepGames(sweep)[1]);
  expect(readText(path)).toBe(`level,seed,quota,heedless\n"'=SUM(1,""2"")",1,20,true\n`);
});
