import { winFirstLight } from "./first-light.ts";
import { expect, test } from "./game-page.ts";
import { expectAccessible } from "./saves.ts";

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("the first level is won by touch alone, and a tower's menu leaves the field clear", async ({
    page,
    game,
  }) => {
    await game.open("level=first-light");
    await game.button(/^Gun/).tap();
    const fieldBox = await game.canvas.boundingBox();
    const tapCell = ([column, row]) =>
      page.touchscreen.tap(
        fieldBox.x + ((column + 0.5) * fieldBox.width) / 16,
        fieldBox.y + ((row + 0.5) * fieldBox.height) / 11,
      );
    const buildGun = async (cell) => {
      const { gold } = await game.world();
      await tapCell(cell);
      await expect(game.button("Build here")).toBeVisible();
      expect(await game.read(({ match, preview }) => [match.world.gold, preview.shown.refusal])).toEqual([
        gold,
        null,
      ]);
      await tapCell(cell);
      await tapCell(cell);
      const menuBox = await page.getByRole("region", { name: "Tower" }).boundingBox();
      expect(menuBox.y).toBeGreaterThanOrEqual(fieldBox.y + fieldBox.height);
      await game.button("Close the menu").tap();
    };
    await winFirstLight(game, buildGun, () => game.button("Start wave").tap());
  });
});

test("the first level is won by keyboard alone", async ({ page, game }) => {
  await game.open("level=first-light");
  await page.keyboard.type("1");
  await page.keyboard.press("ArrowUp");
  const buildGun = async ([column, row]) => {
    const [x, y] = await game.read((session) => session.pointer);
    for (const [key, pressCount] of Object.entries({
      Left: x - column,
      Right: column - x,
      Up: y - row,
      Down: row - y,
    }))
      for (let press = 0; press < pressCount; press++) await page.keyboard.press(`Arrow${key}`);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    await page.keyboard.press("t");
    await expect(game.button("last")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.type("ttt");
  };
  await winFirstLight(game, buildGun, () => page.keyboard.press("n"));
});

test("axe finds no serious violation with a tower's menu and the profiler open, and reduced motion is respected", async ({
  page,
  game,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open("level=first-light");
  expect(
    await page.evaluate(() => [siegestrain.session.reducesMotion, document.getAnimations().length]),
  ).toEqual([true, 0]);
  await game.hold("gun");
  await game.click([7, 3]);
  await game.click([7, 3]);
  for (const buttonName of ["strongest", "Open the profiler", "Planners"]) {
    await game.button(buttonName).click();
    await game.frames();
    await expectAccessible(page);
  }
});
