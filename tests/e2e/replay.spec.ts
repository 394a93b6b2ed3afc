import { Match } from "../../src/match/loop/match.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { readCorpusFile } from "../fixtures/corpus.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { expect, getSiteUrl, test } from "./game-page.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";
import { dropFile } from "./saves.ts";

/** Three waves against no towers, so the lives, the wave and the panels differ from one moment to the next. */
function playUndefended() {
  const match = new Match(
    createLandLevel({ waves: [1, 2, 3].map(() => ({ groups: [{ creep: "runner" }] })) }),
    1,
  );
  while (match.world.outcome === "unfinished") {
    if (!match.world.waveRunning) match.issue({ type: "startWave" });
    match.tick();
  }
  return match;
}

test("after a replay's slider is dragged to and fro, End shows the end of the game", async ({
  page,
  game,
}) => {
  const match = playUndefended();
  await page.goto(getSiteUrl());
  await dropFile(page, "a.json", JSON.stringify(match.toReplay()));
  await game.button("Stop the replay").click();

  const slider = page.getByLabel("Moment");
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.1 * width, y + height / 2);
  await page.mouse.down();
  for (const fraction of [0.6, 0.2, 0.5, 0.1])
    await page.mouse.move(x + fraction * width, y + height / 2, { steps: 12 });
  await page.mouse.up();
  await slider.press("End");

  await expect(page.getByTestId("clock")).toContainText("won");
  await expect(page.getByTestId("lives")).toHaveText(String(match.world.lives));
  await expect(page.getByTitle("Wave", { exact: true })).toContainText("3 / 3");
  await expect(game.button("Game over")).toBeVisible();
  await expect(page.getByRole("heading", { name: /^Wave 3/ }).last()).toBeVisible();
  expect((await game.world()).tick).toBe(match.world.tick);
});

test("a replay shows the budget and the planners that were played, and lets neither be changed", async ({
  page,
  game,
}) => {
  const match = new Match(createLandLevel({ crowd: 3 }), 1);
  for (let tick = 0; tick < 60; tick++) match.tick();
  match.setBudget(0.7);
  match.issue({ type: "setTuning", tuning: { lanes: "beam" } });
  match.tick();
  await page.goto(getSiteUrl());
  await dropFile(page, "a.json", JSON.stringify(match.toReplay()));
  await expect(page.getByTestId("clock")).toContainText("end");
  await game.button("Open the profiler").click();
  await game.button("Planners").click();
  for (const [key, budget, planner] of [
    ["Home", "2.0 ms", "viral"],
    ["End", "0.7 ms", "beam"],
  ]) {
    await page.getByLabel("Moment").press(key);
    await expect(page.getByTestId("played-budget")).toContainText(budget);
    await expect(page.getByLabel("Creeps")).toHaveValue(planner);
    await expect(page.getByLabel("Creeps")).toBeDisabled();
  }
});

test("a version 1 replay migrates once, and a continued version 1 game migrates in the background", async ({
  page,
  game,
}) => {
  const savedGame = readCorpusFile("game-planner-viral-resumed-mid-wave.json");
  const gameKey = "siegestrain.game.a";
  const readSavedGame = () => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), gameKey);
  // A migration's worker waits for its script, so the state during the migration can be asserted.
  const workerRequests = [];
  await page.route("**/worker-*.js", (route) => void workerRequests.push(route), { times: 1 });
  const releaseWorker = async () => {
    await expect.poll(() => workerRequests.length).toBe(1);
    await workerRequests.pop().continue();
  };

  await page.goto(getSiteUrl());
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [gameKey, JSON.stringify(savedGame)]);
  await dropFile(page, "a.json", JSON.stringify(savedGame.replay));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await releaseWorker();
  await page.getByLabel("Moment").press("End");
  await expect(page.getByTestId("clock")).toContainText("end");
  expect(hashWorld(await game.world())).toBe(savedGame.replay.hash);

  await page.route("**/worker-*.js", (route) => void workerRequests.push(route), { times: 1 });
  await page.reload();
  await expect(page.getByTestId("clock")).toContainText("end");
  expect(workerRequests).toEqual([]);

  await game.button("Title").click();
  await game.button("Continue").click();
  await expect(page.getByLabel("Updating a replay")).toBeAttached();
  await expect(page.getByTestId("lives")).toHaveText(String(savedGame.world.lives));
  expect(await readSavedGame()).toEqual(savedGame);
  await releaseWorker();
  await expect.poll(async () => (await readSavedGame()).replay.decisions?.length).toBeGreaterThan(0);
  expect((await readSavedGame()).replay).not.toHaveProperty("unmigrated");
  await expectReplayMatchesInNode(page, game);
});
