import { TOWERS } from "../../src/sim/content/towers.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { winFirstLight } from "./first-light.ts";
import { expect, getSiteUrl, FAST_POLLING, test } from "./game-page.ts";
import { OPEN_FIELD } from "./levels.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";

const GRUNT_ROUTE = [255, 138, 92];
const CUT_LEG = [255, 82, 82];
/** Each creep follows its own planner here, and its route has its type's colour. */
const WITHOUT_SQUADS = { ...OPEN_FIELD, wavePlanner: undefined };

/** Takes the WebGL context from a paused game, and never gives it back. */
async function expectRecoveryFromContextLoss(game) {
  const [world, grass] = [await game.world(), await game.colourAt([12.5, 12.5])];
  await game.canvas.evaluate((canvas) =>
    canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext(),
  );
  await expect.poll(() => game.canvas.evaluate((canvas) => canvas.getContext("2d") !== null)).toBe(true);
  await expect.poll(() => game.showsColour([12.5, 12.5], grass)).toBe(true);
  expect(await game.world()).toEqual(world);
  await game.click([18, 9]);
  expect((await game.world()).towers).toHaveLength(2);
  await game.button("Pause").click();
  await expect.poll(async () => (await game.world()).tick).toBeGreaterThan(world.tick);
}

for (const renderer of ["canvas", "webgl"]) {
  test(`a tower built on a creep's route changes the route that is drawn (${renderer}${renderer === "webgl" ? ", whose context is then lost" : ""})`, async ({
    game,
  }) => {
    await game.open(`renderer=${renderer}`, WITHOUT_SQUADS);
    await game.stepUntil(
      ({ match }) =>
        match.world.creeps[0]?.route.every((id) => match.sim.navigators[0].lattice.y[id] === 7.5),
      () => game.button("Start wave 1").click(),
    );
    await expect.poll(() => game.showsColour([15.5, 7.5], GRUNT_ROUTE)).toBe(true);

    await game.hold("gun");
    await game.click([16, 7]);
    await game.playUntil(({ match }) => match.ai.planning.awakeCount === 0);
    const detourRow = await game.read(
      ({ match }) => match.sim.navigators[0].lattice.y[match.world.creeps[0].route.at(-3)],
    );
    expect(Math.abs(detourRow - 7.5)).toBeGreaterThan(1);
    await expect.poll(() => game.showsColour([15.5, 7.5], GRUNT_ROUTE)).toBe(false);
    expect(await game.read((session) => session.match.world.gold)).toBe(350);
    expect(await game.canvas.evaluate((canvas) => canvas.getContext("2d") !== null)).toBe(
      renderer === "canvas",
    );
    if (renderer === "webgl") await expectRecoveryFromContextLoss(game);
  });
}

test("pointing with a tower shows the forecast and the cut legs, or the reason for refusing, and builds nothing", async ({
  page,
  game,
}) => {
  await game.open("", WITHOUT_SQUADS);
  await game.hold("gun");
  expect(await game.showsColour([10.5, 8.5], CUT_LEG)).toBe(false);
  await game.point([10, 8]);
  await expect.poll(() => game.showsColour([9.9, 7.9], CUT_LEG)).toBe(true);
  const readForecastRow = () =>
    game.read(
      ({ preview, match }) => match.sim.navigators[0].lattice.y[preview.shown?.upcomingCreeps[0].route[3]],
    );
  await expect.poll(readForecastRow).toBe(4.5);
  await expect.poll(() => game.showsColour([10.5, 4.5], GRUNT_ROUTE)).toBe(true);

  for (const [cell, reason] of [
    [[10, 4], "Paving"],
    [[2, 7], "Too near a start"],
    [[0, 0], "forest"],
  ]) {
    await game.click(cell);
    await expect(page.getByRole("status")).toContainText(reason);
  }
  expect(await game.world()).toMatchObject({ towers: [], gold: 400 });
});

test("a level is won with the mouse, and its replay ends in the same state in Node", async ({
  page,
  game,
}) => {
  await game.open("level=first-light");
  await game.hold("gun");
  await winFirstLight(game, game.click, () => game.button("Start wave").click());
  await expect(page.getByRole("alertdialog")).toContainText("The keep stands");
  await game.button("See the field").click();
  await expectReplayMatchesInNode(page, game);
  await game.button("Show the result").click();
  await game.button("Next: Open field").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Open field");
});

test("towers are built, upgraded and sold while paused, and a level is lost and played again", async ({
  page,
  game,
}) => {
  const waves = [{ groups: [{ creep: "runner", count: 3, spacingSeconds: 0.2 }] }];
  await game.open("", createLandLevel({ lives: 2, waves }));
  await game.button("Pause").click();
  const { tick, gold } = await game.world();
  await game.hold("gun");
  await game.click([10, 7]);
  await game.click([10, 7]);
  await game.button(/^Upgrade for/).click();
  const [plain, upgraded] = TOWERS.gun.levels;
  await game.button(`Sell for ${plain.cost + upgraded.cost}`).click();
  await expect(page.getByTestId("gold")).toHaveText(String(gold));
  expect(await game.world()).toMatchObject({ tick, towers: [] });

  await game.button("4×").click();
  await game.button("Start wave 1").click();
  await expect(page.getByRole("alertdialog")).toContainText("The keep has fallen");
  await expect(page.getByTestId("lives")).toHaveText("0");
  await game.button("Play again").click();
  await expect(page.getByTestId("lives")).toHaveText("2");
});

test("the sandbox's sliders work, the panel shows the cost, and the governed game replays in Node", async ({
  page,
  game,
}) => {
  await game.open("level=sandbox&seed=7");
  await page.getByLabel("Crowd").fill("200");
  await game.button("4×").click();
  await expect.poll(async () => (await game.world()).creeps.length, FAST_POLLING).toBeGreaterThan(150);
  await expect(page.getByTestId("generations")).not.toHaveText("0");
  const { quota } = await game.world();

  await page.getByLabel("Budget").press("Home");
  await expect(page.getByText("0.1 ms a tick")).toBeVisible();
  expect((await game.world()).quota).toBeLessThan(quota / 5);
  for (const [tower, cell] of [
    ["beam", [10, 12]],
    ["cannon", [16, 4]],
    ["venom", [20, 10]],
    ["frost", [8, 4]],
  ]) {
    await game.hold(tower);
    await game.click(cell);
  }
  await expect(page.getByTestId("awake")).toHaveText(/^[1-9]\d+ of/);
  await page.getByLabel("Budget").press("End");
  await expect(page.getByText("6.0 ms a tick")).toBeVisible();
  await game.button("Pause").click();
  expect((await game.world()).seed).toBe(7);
  await expectReplayMatchesInNode(page, game);
});

test("a link to an unknown level shows an error, with the name escaped", async ({ page, game }) => {
  await page.goto(`${getSiteUrl()}?level=<b>nowhere</b>`);
  await expect(page.getByRole("alert")).toContainText("<b>nowhere</b>");
  await game.button("Sandbox").click();
  await expect(game.canvas).toBeVisible();
});
