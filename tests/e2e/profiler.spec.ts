import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import { Match } from "../../src/match/loop/match.ts";
import { parseFlameChartPaths } from "../fixtures/devtools.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { expect, getSiteUrl, test } from "./game-page.ts";
import { OPEN_FIELD } from "./levels.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";
import { dropFile, expectAccessible } from "./saves.ts";

test("the profiler steps, picks frames and units, retunes the planners, and exports", async ({
  page,
  game,
}) => {
  await game.open("level=proving-ground");
  await game.button("Open the profiler").click();
  await expect(page.getByText(/timer steps by \d+ µs/)).toBeVisible();
  await game.stepUntil(({ match }) => match.world.tick > 150);
  await game.hold("gun");
  await game.click([22, 10]);
  await page.keyboard.press("Escape");
  await game.playUntil(({ loop }) => loop.frames.some(({ settleTicks }) => settleTicks.length > 0));
  await expect(page.getByTestId("settling")).toHaveText(/\d+ tick/);
  expect(
    await page.evaluate(() => performance.getEntriesByType("measure").map(({ name }) => name)),
  ).toContain("drawing");

  await game.button("Step a tick").click();
  const { tick, creeps } = await game.world();
  await page.keyboard.press(".");
  await game.frames();
  expect((await game.world()).tick).toBe(tick + 1);

  // A turn's overrun can spend the quota that the drop's debt withholds, so the repayment may show in a later frame.
  const frame = await game.read(({ loop: { frames } }) => {
    const dropIndex = frames.findIndex(({ drops }) => drops > 0);
    const index = frames.findIndex(({ repaid }, index) => dropIndex >= 0 && index >= dropIndex && repaid > 0);
    const { tick, repaid } = frames[index];
    return { tick, repaid, framesFromEnd: frames.length - index };
  });
  const timeline = page.getByRole("slider", { name: "Frame" });
  const { width } = await timeline.boundingBox();
  await timeline.click({ position: { x: width * (1 - (frame.framesFromEnd - 0.5) / 240), y: 60 } });
  await expect(page.getByTestId("frame")).toContainText(`Tick ${frame.tick}`);
  const readWorkColumn = async (tableSection) =>
    (await page.locator(`.profiler ${tableSection} td:nth-last-child(2)`).allTextContents()).map((text) =>
      Number(text.replaceAll(",", "")),
    );
  // The row for work that the next frame owes is shown only after an overrun. The quota is always last.
  const totals = await readWorkColumn("tfoot");
  const [work, repaid] = totals;
  expect([sum(await readWorkColumn("tbody")), sum(totals.slice(0, -1))]).toEqual([work, totals.at(-1)]);
  expect(repaid).toBe(frame.repaid);
  await page.locator(".profiler tbody button").first().click();
  await expect(page.getByTestId("unit")).toBeVisible();

  for (const [lane, view] of ["viruses", "phases", "levels"].entries()) {
    const { x, y } = creeps.find((creep) => creep.lane === lane && creep.type !== "brute");
    await game.click([x, y], [0, 0]);
    await expect(page.getByTestId(view)).toBeVisible();
  }

  const downloadExport = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), game.button(name).click()]);
    return readFileSync(await download.path(), "utf8");
  };
  const [trace, table] = [await downloadExport("Chrome trace"), await downloadExport("CSV")];
  const tracedFrames = JSON.parse(trace).traceEvents.filter(({ name }) => name === "frame");
  const frameCount = await game.read(({ loop }) => loop.frames.length);
  expect([tracedFrames.length, table.trim().split("\n").length - 1]).toEqual([frameCount, frameCount]);
  const paths = await parseFlameChartPaths(trace);
  expect(paths).toEqual(expect.arrayContaining(["frame/drawing", "frame/forecast", "frame/lanes/grunt"]));

  await game.button("Planners").click();
  await page.getByLabel("Creeps").selectOption("paper");
  await page.getByLabel("Mutation rate").fill("0.3");
  await page.getByLabel("Budget").fill("1");
  for (let step = 0; step < 5; step++) await game.button("Step a tick").click();
  expect((await game.world()).tuning).toEqual({ lanes: "paper", mutationRate: 0.3 });
  await expectReplayMatchesInNode(page, game);
});

test("the profiler shows the wave planner's searches and a squad's orders, and changes the planner", async ({
  page,
  game,
}) => {
  await game.open("", OPEN_FIELD);
  await game.hold("gun");
  for (const row of [3, 5, 6, 8, 9]) await game.click([4, row]);
  await game.stepUntil(
    ({ match }) => match.world.creeps.length > 0,
    () => game.button(/wave 1/i).click(),
  );
  await game.button("Open the profiler").click();
  await game.button("Waves").click();
  await expect(page.getByTestId("search")).toHaveText(/^Gave orders to .* Viral GA: [1-9][\d,]* rollouts/);
  await expect(page.getByTestId("gains").getByRole("row")).toHaveCount(5);
  await expect(page.locator(".gains-chart .gain text").first()).toBeVisible();
  await expect(page.getByTestId("search-strains")).toContainText("%");

  await game.button("Planners").click();
  await expect(page.getByLabel("Mutation rate")).toBeHidden();
  await page.getByLabel("Wave planner").selectOption("Hill climber");
  await game.button("Step a tick").click();
  await game.button("Frame").click();
  await game.button("Wave planner").click();
  await expect(page.getByTestId("search")).toHaveText(/^Searching. Hill climber/);
  await page.getByLabel("Search").selectOption("Wave 1, opening");
  await expect(page.getByTestId("search")).toContainText("Viral GA");

  await game.button("Unit").click();
  await game.button("Next unit").click();
  await expect(page.getByTestId("orders")).toContainText("Spacing");
  await expect(page.getByTestId("population").getByRole("listitem").first()).toBeVisible();

  await game.button("Planners").click();
  await page.getByLabel("Wave planner").selectOption("Off");
  await expect(page.getByTestId("wave-planner")).toContainText("From the next wave");
  await expect(page.getByLabel("Mutation rate")).toBeVisible();
});

/** Grunts with no work to plan in walk straight into a gun, and their bounties pay for a wall. */
function playAgainstNoBudget() {
  const waves = Array(2).fill({ reward: 0, groups: [{ creep: "grunt", count: 4, toughness: 0.05 }] });
  const towers = [{ type: "gun", cell: [10, 4] }];
  const match = new Match(createLandLevel({ wavePlanner: "off", gold: 0, lives: 9, waves, towers }), 1);
  match.issue({ type: "setQuota", quota: 0 });
  match.issue({ type: "startWave" });
  while (match.world.waveRunning) match.tick();
  match.issue({ type: "build", tower: "wall", cell: [12, 0] });
  return match;
}

test("Compare plays a replay's commands under two budgets, and lists the rejected command", async ({
  page,
  game,
}) => {
  await page.goto(getSiteUrl());
  await dropFile(page, "a.json", JSON.stringify(playAgainstNoBudget().toReplay()));
  await game.button("Open the profiler").click();
  await game.button("Compare").click();
  const dialog = page.getByRole("dialog", { name: "Compare" });
  const lives = dialog.getByRole("row", { name: "Lives left" }).getByRole("cell");
  await expect(lives).toHaveText(["9", "5", "−4"]);
  const world = await game.world();
  await expect(dialog.getByRole("listitem")).toHaveText([
    /^A None/,
    /^B Before wave 2 Build the wall at 12, 0. Not enough gold: 0 of \d+. Never given.$/,
  ]);
  await expect(dialog.getByRole("alert")).toBeHidden();

  const timeline = dialog.getByRole("slider");
  await timeline.click({ position: { x: 2, y: 40 } });
  await expect(dialog.getByTitle("Lives")).toHaveText(["9", "9"]);
  await dialog.getByRole("button", { name: "Before wave 2" }).click();
  await expect(dialog.getByTitle("Lives")).toHaveText(["9", "5"]);
  await expectAccessible(page);

  await dialog.getByRole("group", { name: "Side B" }).getByLabel("Budget").selectOption({ index: 0 });
  await expect(lives).toHaveText(["9", "9", "same"]);
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  expect(await game.world()).toEqual(world);
});
