import { isOverlapping } from "../../src/ui/hud/waves/entrance-layout.ts";
import { expect, test } from "./game-page.ts";

test("undo gives every purchase back in full, a wave called early pays its bonus, and leaks are explained", async ({
  page,
  game,
}) => {
  await game.open("level=first-light");
  await game.hold("gun");
  await game.click([7, 3]);
  await game.click([7, 3]);
  await game.button("Upgrade").click();
  await game.button("Undo").click();
  expect(await game.world()).toMatchObject({ gold: 100, towers: [{ level: 1 }] });
  await page.keyboard.press("Control+z");
  expect(await game.world()).toMatchObject({ gold: 150, towers: [] });
  await expect(game.button("Undo")).toBeDisabled();
  // The banner soon passes, so the page itself looks out for it.
  await Promise.all([
    page.waitForFunction(() => document.body.innerText.includes("Nothing has been bought")),
    page.keyboard.press("Backspace"),
  ]);

  await game.stepUntil(
    ({ match }) => match.world.creeps.length === 3,
    () => game.button("Start wave 1").click(),
  );
  await expect(page.locator(".entrance")).toContainText("Wave 2");
  await game.button("Call wave 2: +8 gold").click();
  await expect(page.getByTestId("gold")).toHaveText(String(150 + 50 + 8));
  await game.stepUntil(({ match }) => !match.world.waveRunning);
  await expect(page.getByTestId("debrief")).toContainText(/8 × Grunt\s*Never in range/);
});

test("flags of adjacent starts do not overlap, at desktop or phone size", async ({ page, game }) => {
  await game.open("level=endless&seed=777");
  const readBoxes = () =>
    page
      .locator(".entrance")
      .evaluateAll((flags) => flags.map((flag) => flag.getBoundingClientRect().toJSON()));
  await expect(page.locator(".entrance")).toHaveCount(2);
  for (const [width, height] of [
    [1280, 720],
    [390, 800],
    [800, 390],
  ]) {
    await page.setViewportSize({ width, height });
    await game.frames();
    await expect.poll(async () => isOverlapping(...(await readBoxes()))).toBe(false);
  }
});
