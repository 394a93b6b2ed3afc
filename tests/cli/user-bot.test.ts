import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { playBot } from "../../src/bots/bots.ts";
import { loadBot } from "../../src/cli/commands/user-bot.ts";
import { Match } from "../../src/match/loop/match.ts";
import { createWaveLevel } from "../fixtures/waves.ts";
import { runCliJson, ROOT, runCli } from "./run.ts";

const directory = mkdtempSync(join(tmpdir(), "siegestrain bots "));
afterAll(() => rmSync(directory, { recursive: true }));

let fileCount = 0;
function writeBotFile(code, extension = "mjs") {
  const path = join(directory, `bot-${fileCount++}.${extension}`);
  writeFileSync(path, code);
  return path;
}

async function playWithBot(code) {
  const match = new Match(
    createWaveLevel(Array(2).fill([{ creep: "grunt" }]), [], { wavePlanner: "off" }),
    1,
  );
  playBot(match, await loadBot(writeBotFile(code)), 10_000);
  return match;
}

test("the docs' example wins the first level, and its replay plays without it", () => {
  const [, code] = /```js\n(\/\/ my-bot[^]*?)```/.exec(readFileSync(`${ROOT}docs/command-line.md`, "utf8"));
  const replay = join(directory, "game.json");
  const played = runCliJson("simulate", "first-light", "--bot", writeBotFile(code, "js"), "--record", replay);
  expect([played.outcome, runCliJson("simulate", replay).hash]).toEqual(["won", played.hash]);
});

test("a bot has a turn before each wave and every 30 ticks of one, and sees each command's effect at once", async () => {
  const log = (globalThis.botLog = []);
  const match = await playWithBot(`export default ({ world, issue, routeOf }) => () => {
    const gold = world.gold;
    const refusal = issue({ type: "build", tower: "wall", cell: [10, 0] });
    const route = world.creeps.map(routeOf)[0];
    botLog.push({ tick: world.tick, isRunning: { ...world }.waveRunning, refusal, paid: gold - world.gold, route, x: world.creeps[0]?.x });
  };`);
  delete globalThis.botLog;
  expect(log.slice(0, 3)).toMatchObject([
    { tick: 0, isRunning: false, refusal: null, paid: 10 },
    { tick: 30, isRunning: true, refusal: "occupied", paid: 0 },
    { tick: 60 },
  ]);
  expect([log[1].route[0], log[1].route.at(-1)]).toEqual([
    [log[1].x, 5.5],
    [20.5, 5.5],
  ]);
  expect([log.filter(({ isRunning }) => !isRunning).length, match.world.outcome]).toEqual([2, "won"]);
});

const createBotSource = (body) => `export default (game) => () => {\n${body}\n};`;

test.each([
  [createBotSource('throw "oops"'), /the bot failed at tick 0: 'oops'$/],
  [
    createBotSource('game.issue({ type: "build", tower: "laser", cell: [6, 3] })'),
    /'laser'.* is not a command: tower: /,
  ],
  [createBotSource('game.issue({ type: "sell" })'), /is not a command: cell: /],
  [createBotSource("game.issue()"), /undefined is not a command/],
  [createBotSource("game.routeOf()"), /routeOf takes one of game.world.creeps/],
  [createBotSource("game.world.gold = 1e6"), /world.gold is read only/],
  [createBotSource("game.world.towers.push({})"), /not extensible/],
  [createBotSource("game.level.lanes[0].goal[0] = 1"), /read only/],
  [createBotSource('for (;;) game.issue({ type: "undo" })'), /over 100000 commands in one turn/],
  ["export default () => async () => {}", /returned a promise/],
  ["export default () => {}", /must return the function that takes the bot's turn/],
  ["export const createBot = () => () => {}", /default export must be a function/],
])("a bot error gets a clear message: %s", async (code, message) => {
  await expect(playWithBot(code)).rejects.toThrow(message);
});

test.each([
  ["herdr", "error: herdr: no such file; the shipped bots are idle, static, funnel, herder, nest, ambush\n"],
  [
    writeBotFile("export default (game => {"),
    expect.stringMatching(/^error: .*could not be loaded: SyntaxError: .*\n$/),
  ],
  [
    writeBotFile(createBotSource('throw new Error("oops")')),
    expect.stringMatching(/mjs:2: the bot failed at tick 0: Error: oops\n$/),
  ],
])("the command says in one line what is wrong with %s", (bot, stderr) => {
  expect(runCli("simulate", "first-light", "--bot", bot)).toMatchObject({ status: 1, stderr });
});
