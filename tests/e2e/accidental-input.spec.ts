// Accidental input must not lose data or change settings.
import { createLandLevel, readJson } from "../fixtures/games.ts";
import { expect, getSiteUrl, test } from "./game-page.ts";
import { dropFile, expectAccessible, createNearlyWonGame } from "./saves.ts";

test.use({ reducedMotion: "reduce" });

const getCentre = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
};
const isForfeit = (game) => game.read(({ match }) => !match.isPinned || match.world.tuning !== undefined);

async function presetLocalStorage(page, key, value) {
  await page.addInitScript(([key, text]) => localStorage.setItem(key, text), [key, JSON.stringify(value)]);
}

test("neither a double-click nor clicks meant for the field answer a dialog, and a toast shows over one", async ({
  page,
  game,
}) => {
  await page.clock.install();
  await presetLocalStorage(page, "siegestrain.game.a", createNearlyWonGame());
  await page.goto(`${getSiteUrl()}?screen=settings`);
  const dialog = page.getByRole("alertdialog");
  const discardPosition = await getCentre(game.button("Discard"));
  await page.mouse.dblclick(...discardPosition);
  await expect(dialog).toHaveAttribute("data-guarded", "false");
  await page.mouse.click(...discardPosition);
  for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
  await dropFile(page, "cut.json", "{");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Dismiss" }).click();
  await page.keyboard.press("Escape");
  await expect(game.button("Discard")).toBeFocused();

  await game.button("Continue").click();
  await expect(game.canvas).toBeVisible();
  // From here time passes only when the test says so, however slowly its clicks arrive.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await page.keyboard.press("p");
  await page.clock.runFor(200);
  const playAgain = await getCentre(game.button("Play again"));
  for (let click = 0; click < 3; click++) {
    await page.mouse.click(...playAgain);
    await page.clock.runFor(600);
  }
  expect((await game.world()).outcome).toBe("won");
  await page.clock.resume();
  await game.button("Play again").click();
  await expect(dialog).toBeHidden();
  expect((await game.world()).wave).toBe(0);
});

test("the budget and the planners ask before they forfeit stars, and hotkeys and focus outlive menus and panels", async ({
  page,
  game,
}) => {
  await game.open("level=open-field");
  const budget = page.getByLabel("Budget", { exact: true });
  await budget.click({ position: { x: 200, y: 8 } });
  await game.confirm("Cancel");
  await expect(budget).toHaveValue("2");

  await game.button("Open the profiler").press("Enter");
  await expect(page.getByRole("complementary")).toBeFocused();
  await game.button("Planners").click();
  const menu = page.getByLabel("Creeps");
  await menu.selectOption("paper");
  await expect(page.getByRole("alertdialog")).toContainText("earns no stars");
  await page.keyboard.press("Escape");
  await expect(menu).toHaveValue("viral");
  expect(await isForfeit(game)).toBe(false);

  const wasPaused = await game.read(({ loop }) => loop.paused);
  await menu.press("p");
  expect([await menu.inputValue(), await game.read(({ loop }) => loop.paused)]).toEqual([
    "viral",
    !wasPaused,
  ]);
  await budget.press("End");
  await game.confirm("Change it anyway");
  await expect(budget).toHaveValue("6");
  await menu.press("i");
  await expect(game.button("Open the profiler")).toBeFocused();

  await game.hold("gun");
  for (let click = 0; click < 2; click++) await game.click([10, 8]);
  await game.button("Close the menu").press("Enter");
  await expect(page.getByRole("application")).toBeFocused();
  await page.reload();
  await expect(budget).toHaveValue("6");
});

test("in the editor, a hotkey pressed on a menu leaves the menu as it was", async ({ page, game }) => {
  await game.open("", createLandLevel({ waves: [{ groups: [{ creep: "brute" }] }] }));
  // No list of levels holds this one, so the way out must not promise one.
  await expect(game.button("Title")).toBeVisible();
  await game.button("Open in the editor").click();
  await game.button(/^Waves/).click();
  await game.button(/^Wave 1/).click();
  await page.getByLabel("Enemy").press("g");
  await expect(game.button("Start wave 1")).toBeVisible();
  expect(await game.read(({ match }) => match.sim.level.waves[0].groups[0].creep)).toBe("brute");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a scroll that starts on a slider only scrolls, and sideways the menus show Play and the record's seed", async ({
    page,
    game,
  }) => {
    const endless = [{ seed: 41, difficulty: "normal", waves: 9 }];
    await presetLocalStorage(page, "siegestrain.progress", {
      ...readJson("tests/samples/progress-v1.json"),
      endless,
    });
    await game.open("level=first-light");
    const devtools = await page.context().newCDPSession(page);
    const swipe = async (slider, [deltaX, deltaY]) => {
      await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
      const [x, y] = await getCentre(slider);
      const dispatchTouch = (type, ...touchPoints) =>
        devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
      await dispatchTouch("touchStart", { x: x + 60, y });
      for (const fraction of [0.1, 0.4, 0.7, 1, 1])
        await dispatchTouch("touchMove", { x: x + 60 + fraction * deltaX, y: y + fraction * deltaY });
      await dispatchTouch("touchEnd");
    };
    const [volume, budget] = ["Volume", "Budget"].map((name) => page.getByRole("slider", { name }));
    await swipe(volume, [-300, 0]);
    await expect(volume).toHaveValue("0");
    for (const slider of [volume, budget]) await swipe(slider, [4, 80]);
    expect([await volume.inputValue(), await budget.inputValue()]).toEqual(["0", "2"]);
    await expect(page.getByRole("alertdialog")).toBeHidden();
    await budget.tap();
    await game.confirm("Cancel");
    expect(await isForfeit(game)).toBe(false);

    await game.button("Levels").tap();
    await page.setViewportSize({ width: 844, height: 340 });
    await expect(game.button("Play")).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 667, height: 320 });
    await expect(game.button("Play")).toBeInViewport({ ratio: 1 });
    await game.button("Title").tap();
    await game.button("Endless").tap();
    await expect(game.button("Play")).toBeInViewport({ ratio: 1 });
    await game.button("seed 41").tap();
    await expect(page.getByLabel("Seed")).toHaveValue("41");
  });
});
