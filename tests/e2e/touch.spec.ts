import { parseLevel } from "../../src/formats/level/file.ts";
import { expect, test } from "./game-page.ts";

test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

/** Open grass, too large for a phone, with a keep that is soon reached. */
const LEVEL = parseLevel({
  version: 1,
  name: "Wide",
  width: 32,
  height: 20,
  gold: 900,
  lives: 20,
  terrain: Array(20).fill(".".repeat(32)),
  lanes: [
    {
      id: "a",
      start: [0.5, 3.5],
      goal: [0.5, 16.5],
      lines: [
        [
          [0.5, 10.5],
          [1.5, 10.5],
        ],
      ],
    },
  ],
  waves: [
    { groups: [{ creep: "runner", count: 3, lane: "a" }] },
    { groups: [{ creep: "runner", count: 1, lane: "a" }] },
  ],
});

test("touch pans, pinches, taps and drags towers on 24 px cells, in portrait and landscape, and starts the music", async ({
  page,
  game,
}) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (seconds) {
      window.notes = (window.notes ?? 0) + 1;
      start.call(this, seconds);
    };
  });
  await game.open("", LEVEL);
  const devtools = await page.context().newCDPSession(page);
  /** Each finger is given as the pixels where it lands and lifts. It lifts at speed, however slow the machine. */
  const swipe = async (...fingers) => {
    const startSeconds = Date.now() / 1000;
    for (const fraction of [0, 0.3, 0.6, 1]) {
      const touchPoints = fingers.map(([[x, y], [toX, toY]], id) => ({
        id,
        x: x + fraction * (toX - x),
        y: y + fraction * (toY - y),
      }));
      await devtools.send("Input.dispatchTouchEvent", {
        type: fraction ? "touchMove" : "touchStart",
        touchPoints,
        timestamp: startSeconds + fraction * 0.03,
      });
    }
    await devtools.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: startSeconds + 0.035,
    });
    await game.frames();
  };
  const measureCellPx = async () => (await game.canvas.boundingBox()).width / LEVEL.width;
  const toScreenPoint = async ([column, row]) => {
    const [{ x, y }, sidePx] = [await game.canvas.boundingBox(), await measureCellPx()];
    return [x + (column + 0.5) * sidePx, y + (row + 0.5) * sidePx];
  };
  const tap = async (cell) => page.touchscreen.tap(...(await toScreenPoint(cell)));
  const drag = async (from, to) => swipe([await toScreenPoint(from), await toScreenPoint(to)]);
  const dragTowerTo = async (name, cell) => {
    const { x, y } = await game.button(name).boundingBox();
    await swipe([[x + 20, y + 20], await toScreenPoint(cell)]);
  };
  const readTowers = async () => (await game.world()).towers.map(({ type, cell }) => `${type} ${cell}`);

  expect(await measureCellPx()).toBe(24);
  await game.button(/^Gun/).tap();
  await tap([16, 10]);
  await drag([16, 10], [18, 8]);
  const ghost = await toScreenPoint([18, 8]);
  await drag([20, 13], [17, 13]);
  expect(await toScreenPoint([18, 8])).toEqual([expect.closeTo(ghost[0] - 72, 0), ghost[1]]);
  const [x, y] = await toScreenPoint([18, 8]);
  await swipe(...[1, -1].map((direction) => [40, 60].map((offsetPx) => [x + direction * offsetPx, y])));
  expect([await measureCellPx(), await readTowers(), await game.read(({ pointer }) => pointer)]).toEqual([
    36,
    [],
    [18, 8],
  ]);
  await expect.poll(() => game.canvas.evaluate(({ width }) => width)).toBe(36 * LEVEL.width);
  await tap([18, 8]);
  await dragTowerTo(/^Frost/, [20, 9]);
  await expect.poll(readTowers).toEqual(["gun 18,8", "frost 20,9"]);
  // The gun is panned to the foot of the field, where its menu rises.
  await swipe([
    [60, 200],
    [60, 700 - (await toScreenPoint([18, 8]))[1]],
  ]);
  await tap([18, 8]);
  const menu = page.getByRole("region", { name: "Tower" });
  await expect(menu).toBeInViewport({ ratio: 1 });
  await expect
    .poll(async () => (await menu.boundingBox()).y - (await toScreenPoint([18, 8]))[1])
    .toBeGreaterThan(18);
  await game.button("Close the menu").tap();

  await expect(page.locator(".entrance")).toBeInViewport({ ratio: 1 });
  await game.button("4×").tap();
  await game.playUntil(
    ({ match }) => match.world.creeps.length > 0,
    () => game.button("Start wave").tap(),
  );
  await expect(page.locator(".off-screen.left")).toBeVisible();
  const leakIndicatorShown = page.waitForFunction(() => document.querySelector(".off-screen-leak.left"));
  await game.button("Show the whole field").tap();
  await expect(game.canvas).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".off-screen")).toBeHidden();
  await game.button("Zoom in").tap();

  await page.setViewportSize({ width: 844, height: 390 });
  await game.frames();
  expect(await measureCellPx()).toBe(36);
  await dragTowerTo(/^Cannon/, [16, 9]);
  await expect.poll(readTowers).toContain("cannon 16,9");
  await game.button("Pause").tap();
  await leakIndicatorShown;

  // The first tap started the music, and leaving stops it. The wait is longer than any of its rests.
  await game.button("Title").tap();
  await expect(game.button("Campaign")).toBeVisible();
  const noteCount = await page.evaluate(() => window.notes);
  await page.waitForTimeout(700);
  expect([noteCount > 0, await page.evaluate(() => window.notes)]).toEqual([true, noteCount]);
});
