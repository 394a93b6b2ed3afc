import { createLandLevel } from "../fixtures/games.ts";
import { expect, test } from "./game-page.ts";
import { expectAccessible } from "./saves.ts";

const WAVE = { groups: [{ creep: "runner", count: 4, spacingSeconds: 0.5, toughness: 0.9 }] };
/** Every route passes guns, and nothing else. */
const GUNS = {
  wavePlanner: "viral",
  traitPurse: 3,
  gold: 500,
  waves: [WAVE, WAVE, WAVE],
  towers: [0, 3, 7, 10].map((row) => ({ type: "gun", cell: [12, row], level: 2 })),
};

test("guns breed plating, which is explained before it acts, and is in the chart after a reload", async ({
  page,
  game,
}) => {
  await game.open("", createLandLevel(GUNS));
  await game.button("4×").click();
  await game.playUntil(
    ({ match }) => match.world.assault?.bred,
    () => game.button("Start wave 1").click(),
  );
  await expect(page.getByTestId("traits")).toContainText(
    /wave 2purse 1\/3Plated\sI new.*Stops 30% of pierce, but 9% slower.*100% pierce.*Answer with Cannon/,
  );

  await game.click([12, 3]);
  await game.button(/^Rifle for/).click();
  await game.click([12, 0]);
  await page.keyboard.press("y");
  await game.click([12, 7]);
  await expectAccessible(page);
  await page.keyboard.press("u");
  await page.keyboard.press("q");
  expect(
    await game.read(({ tool, match }) => [
      tool,
      ...match.world.towers.map((tower) => tower.isAlternative ?? tower.level),
    ]),
  ).toEqual(["cure", true, true, 3, 2]);

  await game.playUntil(({ match }) => !match.world.waveRunning);
  await page.reload();
  await game.button("Strain chart").click();
  await expect(page.getByTestId("strain-line").first()).toContainText(
    "Bred in wave 1, when your fire was 100% pierce. Alive.",
  );
  await expectAccessible(page);
  await page.keyboard.press("c");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
