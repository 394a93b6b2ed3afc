import { expect, FAST_POLLING, getSiteUrl, test } from "./game-page.ts";
import { OPEN_FIELD } from "./levels.ts";

test("hiding the tab in mid-wave pauses the game: no burst, and no lost lives", async ({ page, game }) => {
  await page.clock.install();
  await game.open("", OPEN_FIELD);
  await game.button("Start wave 1").click();
  // A headless page is always visible, so the test says what the browser would.
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  const before = await game.world();
  await page.clock.fastForward(60_000);
  await setHidden(false);
  await expect(page.getByText("Paused")).toBeVisible();
  expect(await game.world()).toEqual(before);

  await game.button("Pause").click();
  await expect.poll(async () => (await game.world()).tick).toBeGreaterThan(before.tick);
  expect(
    await game.read((session) => Math.max(...session.loop.frames.map((frame) => frame.ticks))),
  ).toBeLessThanOrEqual(3);
  expect((await game.world()).lives).toBe(20);
});

test("after a resize, a scroll or an opened panel, a tower lands under the pointer at each corner", async ({
  page,
  game,
}) => {
  await game.open("level=winding-road");
  await game.hold("wall");
  // The field's own corners are forest. These are the cells nearest to them that take a tower.
  const layoutCases = [
    [
      () => page.setViewportSize({ width: 1003, height: 617 }),
      [
        [0, 2],
        [25, 0],
        [0, 15],
        [26, 14],
      ],
    ],
    [
      () => page.getByText("Replay", { exact: true }).click(),
      [
        [0, 3],
        [26, 1],
        [1, 16],
        [26, 13],
      ],
    ],
    [
      async () => {
        await page.setViewportSize({ width: 700, height: 600 });
        await page.mouse.wheel(0, 40);
        await expect.poll(() => page.evaluate(() => scrollY)).toBe(40);
      },
      [
        [0, 4],
        [24, 0],
        [2, 16],
        [26, 12],
      ],
    ],
  ];
  for (const [changeLayout, cells] of layoutCases) {
    await changeLayout();
    await game.frames();
    for (const [index, cell] of cells.entries()) {
      const inset = [index % 2 ? 0.85 : 0.15, index > 1 ? 0.85 : 0.15];
      const corner = [index % 2 ? 26 : 0, index > 1 ? 16 : 0];
      await game.point(corner, inset);
      await expect.poll(() => game.read((session) => session.pointer)).toEqual(corner);
      await game.click(cell, inset);
      expect((await game.world()).towers.at(-1).cell).toEqual(cell);
    }
    const box = await game.canvas.boundingBox();
    expect(box.x + box.width).toBeLessThanOrEqual(page.viewportSize().width);
  }
});

test("a click on a button that lies over the field builds nothing, and hotkeys fire only outside a text field", async ({
  page,
  game,
}) => {
  await game.open("", OPEN_FIELD);
  await game.hold("gun");
  await game.click([10, 9]);
  await game.click([10, 9]);
  const [field, button] = await Promise.all([
    game.canvas.boundingBox(),
    game.button("Upgrade").boundingBox(),
  ]);
  expect(button.x + button.width).toBeLessThan(field.x + field.width);
  expect(button.y + button.height).toBeLessThan(field.y + field.height);
  await game.button("Upgrade").click();
  await game.button(/^Gatling/).click();
  expect((await game.world()).towers).toMatchObject([{ level: 3 }]);
  await game.button("Sell").click();
  expect([(await game.world()).towers, await game.read((session) => session.tool)]).toEqual([[], "gun"]);

  await game.click([10, 8]);
  await game.click([10, 8]);
  const readState = () =>
    game.read(({ tool, loop, match: { world } }) => [
      tool,
      loop.paused,
      loop.speed,
      world.wave,
      world.towers[0]?.level,
      world.towers[0]?.sold,
    ]);
  await page.getByText("Replay", { exact: true }).click();
  const name = page.getByLabel("Replay name");
  await name.clear();
  for (const key of "123456 pfnux") {
    await page.keyboard.press(key);
    expect(await readState()).toEqual(["gun", false, 1, 0, 1, false]);
  }
  await expect(name).toHaveValue("123456 pfnux");

  await name.blur();
  await page.keyboard.type("ufn x3");
  expect(await readState()).toEqual(["frost", true, 2, 1, 2, true]);
});

test("re-entering a level leaks no listeners, sessions, textures or canvases", async ({ page, game }) => {
  // Each note of the music has a listener while it sounds, and their number differs from moment to moment.
  await page.addInitScript(() =>
    Object.defineProperty(AudioScheduledSourceNode.prototype, "onended", { set() {} }),
  );
  await page.goto(`${getSiteUrl()}?screen=map`);
  const devtools = await page.context().newCDPSession(page);
  const countResources = async () => {
    // The marks on the routes come and go while the plan evolves.
    await expect(page.getByTestId("plan-status")).toHaveText("settled");
    await devtools.send("HeapProfiler.collectGarbage");
    const { jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const resourceCounts = await page.evaluate(() => ({
      sessions: window.sessions.filter((session) => session.deref()).length,
      objects: window.siegestrain.stage.game.scene.scenes[0].children.length,
      canvases: document.querySelectorAll("canvas").length,
    }));
    return { jsEventListeners, ...resourceCounts };
  };
  const visitLevel = async (isCounted = false) => {
    if (await game.button("Play").isVisible()) await game.button("Play").click();
    else {
      await game.button("Start over").click();
      await game.confirm("Start over");
    }
    await page.evaluate(() => (window.sessions ??= []).push(new WeakRef(window.siegestrain.session)));
    await page.keyboard.press("1");
    await game.click([7, 3]);
    await page.keyboard.press("p");
    await expect(page.getByText("Paused")).toBeVisible();
    expect(await game.world()).toMatchObject({ towers: [{ type: "gun" }] });
    const counts = isCounted && (await countResources());
    // Textures are baked when first drawn, so their count in a level varies. Only Phaser's own outlives it.
    const readTextureKeys = () => page.evaluate(() => siegestrain.stage.game.textures.getTextureKeys());
    expect(await readTextureKeys()).toContain("ground");
    await game.button("Levels").click();
    await expect.poll(readTextureKeys, FAST_POLLING).toHaveLength(1);
    return counts;
  };
  await expect(game.button("Play")).toBeVisible();
  await visitLevel();
  const baselineCounts = await visitLevel(true);
  for (let round = 0; round < 2; round++) await visitLevel();
  expect(await visitLevel(true)).toEqual(baselineCounts);
});
