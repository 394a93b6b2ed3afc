import { PALETTE } from "../../src/render/art/palette.ts";
import { STRAIN_ART } from "../../src/render/art/strain-art.ts";
import { createLandLevel } from "../fixtures/games.ts";
import { expect, test } from "./game-page.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";
import { expectAccessible } from "./saves.ts";

const WAVE = { groups: [{ creep: "runner", count: 6, spacingSeconds: 0.6, toughness: 0.5 }] };
const OPEN = { wavePlanner: "viral", gold: 500, waves: [WAVE, WAVE, WAVE] };
/** Every route passes a gun, which can kill runners one by one but not in a rush. */
const GUARDED = {
  ...OPEN,
  towers: [3, 7].flatMap((row) => [9, 11].map((column) => ({ type: "gun", cell: [column, row] }))),
};

const readPlanRows = (page) => page.getByTestId("plan").locator("li > .screen-reader-only").allTextContents();
const waitUntilSettled = (page) => expect(page.getByTestId("plan-status")).toHaveText("settled");
const getStrainRgb = (look) => [...Buffer.from(PALETTE[STRAIN_ART[look].colour].slice(1), "hex")];

for (const renderer of ["canvas", "webgl"]) {
  test(`the plan that is forecast is the one played, by squads that wear their strain (${renderer})`, async ({
    page,
    game,
  }) => {
    await game.open(`renderer=${renderer}`, createLandLevel(GUARDED));
    await waitUntilSettled(page);
    const forecast = await readPlanRows(page);
    expect(forecast).toHaveLength(3);
    await game.stepUntil(
      ({ match: { world } }) =>
        world.creeps.some(({ squad, x }) => world.assault.squads[squad].strain && x > 2),
      () => game.button("Start wave 1").click(),
    );
    await expect(page.getByTestId("plan")).toContainText("Their orders");
    expect(await readPlanRows(page)).toEqual(forecast);

    const { creeps, assault, strains } = await game.world();
    const { x, y, squad } = creeps.find((creep) => assault.squads[creep.squad].strain);
    const { look } = strains.find(({ id }) => id === assault.squads[squad].strain);
    expect(await game.showsColour([x - 0.25, y + 0.22], getStrainRgb(look))).toBe(true);
    await expect(page.getByTestId("living-strains")).toContainText(STRAIN_ART[look].name);
  });
}

test("towers dropped in mid-wave make the wave regroup, and Node replays it to the same state", async ({
  page,
  game,
}) => {
  await game.open("", createLandLevel(OPEN));
  await game.stepUntil(
    ({ match }) => match.world.creeps.length > 0,
    () => game.button("Start wave 1").click(),
  );
  await expect(page.locator(".entrance")).toContainText(/\d\ss/);
  const readRoutes = async () => (await game.world()).assault.squads.map(({ orders }) => orders.route);
  const routesBefore = await readRoutes();
  await game.hold("gun");
  for (const column of [9, 11]) for (const row of [4, 6]) await game.click([column, row]);
  await game.playUntil(() => document.querySelector("[data-testid=regroup]"));
  expect(await readRoutes()).not.toEqual(routesBefore);
  await expectReplayMatchesInNode(page, game);
});

test("the strains and the last wave's summary persist after a reload, in the muster and in mid-wave too, and after a rewind", async ({
  page,
  game,
}) => {
  const reloadAndReadWorld = async () => {
    await page.reload();
    await expect(page.getByTestId("living-strains")).toBeVisible();
    return game.world();
  };
  await game.open("", createLandLevel(GUARDED));
  await game.stepUntil(
    ({ match: { world } }) => world.wave === 1 && !world.waveRunning,
    () => game.button("Start wave 1").click(),
  );

  await expect(page.getByTestId("hint-bar")).toContainText("They ");
  const summaryText = (await page.getByTestId("hint-bar").textContent()).match(/They .*/)[0];
  const { strains } = await game.world();
  expect(strains.length).toBeGreaterThan(0);
  expect((await reloadAndReadWorld()).strains).toEqual(strains);
  await expect(page.getByTestId("hint-bar")).toContainText(summaryText);
  await waitUntilSettled(page);
  const forecast = await readPlanRows(page);
  await expectAccessible(page);

  await game.read(({ loop }) => loop.paused).then((isPaused) => isPaused || page.keyboard.press("p"));
  await game.button("Start wave 2").click();
  expect(await reloadAndReadWorld()).toMatchObject({ strains, assault: { isMustering: true } });
  await expect(page.locator(".entrance")).toContainText("Mustering");
  await game.stepUntil(({ match }) => !match.world.assault.isMustering);
  expect(await readPlanRows(page)).toEqual(forecast);

  const midWave = await game.world();
  expect(await reloadAndReadWorld()).toMatchObject({ strains: midWave.strains, assault: midWave.assault });
  await game.button("Rewind").click();
  await expect.poll(game.world).toMatchObject({ wave: 1, strains });
});
