import { decode } from "fast-png";
import { parseLevel } from "../../src/formats/level/file.ts";
import { importFile } from "../../src/import/import-file.ts";
import { readJson } from "../fixtures/games.ts";
import { serveDirectory } from "../fixtures/static-host.ts";
import { expect, test } from "./editor-page.ts";
import { expectAccessible } from "./saves.ts";

const [WEST, EAST] = [
  [0.5, 7.5],
  [23.5, 7.5],
];

test("every tool changes the level, routes and diagnostics update, and all edits can be undone, redone and reloaded", async ({
  page,
  editor,
}) => {
  await editor.open();
  await editor.drag("Road", WEST, EAST);
  const drawnLevel = await editor.level();
  const { lines } = drawnLevel.lanes[0];
  const getFirstLane = async () => (await editor.level()).lanes[0];
  expect(lines.length).toBeGreaterThan(4);

  const straightRoutes = await editor.routes();
  await editor.drag("Tower", [12.5, 5.5]);
  await expect.poll(editor.routes).not.toEqual(straightRoutes);
  await editor.drag("Move", [12.5, 5.5]);
  await editor.button(/Rifle/).click();
  await editor.type("Trait purse", "3");
  await page.getByLabel("Land").selectOption("marsh");
  expect(await editor.level()).toMatchObject({
    land: "marsh",
    traitPurse: 3,
    towers: [{ level: 3, isAlternative: true }],
  });

  await editor.drag("Move", lines[1][0], [5, 3]);
  await editor.drag("Waypoint", [5, 2]);
  await editor.drag("Erase", lines[1].at(-1));
  expect((await getFirstLane()).lines[1]).toEqual([[5, 2], [5, 3], ...lines[1].slice(1, -1)]);
  await editor.drag("Line", [22, 6], [22, 9]);
  await editor.drag("Move", EAST, [23.5, 9.5]);
  expect(await getFirstLane()).toMatchObject({ goal: [23.5, 9.5], lines: { length: lines.length + 1 } });

  await editor.drag("Water", [2, 13], [-0.2, 13]);
  await editor.drag("Height", [8, 12], [12, 12]);
  await editor.drag("Rock", [17, 0], [17, 15]);
  await expect(editor.faults).toContainText("“road-1” is closed");
  const [pin, wall] = [
    await page.locator(".map-pin.is-fault").boundingBox(),
    await editor.pixelOf([17, 7.5]),
  ];
  expect(Math.hypot(pin.x - wall.x, pin.y - wall.y)).toBeLessThan(90);
  await page.keyboard.press("g");
  await expect(page.getByText("cannot be played")).toBeVisible();
  await editor.drag("Grass", [17, 6], [17, 9]);
  await expect(editor.faults).toContainText("Ready to play");

  await editor.button("Waves 0").click();
  await editor.button("Add a wave").click();
  await page.getByLabel("Enemy").selectOption("brute");
  await editor.type("Count", "3");
  await expectAccessible(page);
  const finishedLevel = await editor.level();
  expect(finishedLevel.waves[0].groups[0]).toMatchObject({ creep: "brute", count: 3 });
  expect([finishedLevel.terrain[13][0], finishedLevel.terrain[0][17], finishedLevel.terrain[7][17]]).toEqual([
    "~",
    "#",
    ".",
  ]);
  expect(Math.max(...finishedLevel.heights.flat())).toBeGreaterThan(0.1);

  await editor.field.focus();
  while (await editor.button("Undo").isEnabled()) await page.keyboard.press("Control+z");
  expect(await editor.level()).toMatchObject({ lanes: [], towers: [], waves: [] });
  while (await editor.button("Redo").isEnabled()) await page.keyboard.press("Control+y");
  await page.reload();
  await editor.button("Save or share").click();
  expect(parseLevel(JSON.parse((await editor.download("Save the level")).bytes))).toEqual(finishedLevel);
});

test("under a sub-path, a sea level is made from the title, play-tested, exported and shared", async ({
  page,
  editor,
  game,
}) => {
  const host = await serveDirectory("dist/site", "/some/where/");
  game.trust(host.url);
  await page.goto(host.url);
  await editor.button("Level editor").click();
  await editor.drag("Ships", WEST, [12, 3], EAST);
  const name = "<img src=x> gr1 & co";
  await page.getByLabel("Name").fill("");
  await page.getByLabel("Name").pressSequentially(name);
  await editor.button("Suggest waves").click();
  await editor.button("Lanes 1").click();
  await expect(editor.button("Waves 8")).toBeVisible();
  // With worker scripts withheld, the tuning that a reload restarts cannot finish by itself.
  await page.route("**/worker-*.js", () => {});
  await page.reload();
  await editor.button("Save or share").click();
  await expect(page.getByRole("dialog")).toContainText("when the waves are final");
  await expect(page.getByLabel("Link to this map")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await editor.button("Play-test").click();
  await page.getByRole("dialog").getByRole("button", { name: "Stop tuning" }).click();
  await expect(editor.button(/^Start wave/)).toBeVisible();
  await page.unrouteAll();
  await page.keyboard.press("g");
  await expect(
    page.getByRole("complementary").getByRole("status").filter({ hasText: "tuned" }),
  ).toBeVisible();
  await editor.type("Description", "An undo step", "Tab");
  await editor.field.focus();
  const level = await editor.level();
  expect(level).toMatchObject({ name, lanes: [{ kind: "sea" }] });

  await page.keyboard.press("g");
  await editor.button(/^Start wave/).click();
  await expect.poll(async () => (await game.world()).creeps.length).toBeGreaterThan(0);
  await page.keyboard.press("g");
  await editor.button("Zoom in").click();
  await page.keyboard.press("g");
  await expect(editor.button(/^Start wave/)).toBeVisible();
  await page.goBack();
  await expect(editor.button("Fit the field")).toBeEnabled();
  await expect(editor.button("Undo")).toBeEnabled();

  await page.keyboard.press("Control+s");
  const map = await editor.download("Export for Tiled (.tmx)");
  expect(importFile(map.name, map.bytes).level).toEqual(level);
  expect(decode((await editor.download("siegestrain-ground.png")).bytes).height).toBe(32);
  const link = await page.getByLabel("Link to this map").inputValue();
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("cut off");
  await page.goto(link);
  await editor.button("Open in the editor").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  expect([await editor.level(), host.missed]).toEqual([level, []]);
  host.close();
});

test("an input commits only valid, complete values, and a selected diagnostic is scrolled into view", async ({
  page,
  editor,
}) => {
  await editor.open();
  await editor.drag("Road", WEST, EAST);
  await editor.drag("Road", [0.5, 2.5], [23.5, 2.5]);
  await editor.type("Name", "x".repeat(101), "Tab");
  await expect(page.getByText("has 101 characters, and the limit is 100")).toBeVisible();
  await editor.type("Rows", "900", null);
  await editor.type("Columns", "30");
  expect(await editor.level()).toMatchObject({ name: "Untitled", width: 24, height: 15 });
  await editor.type("Rows", "16");
  expect(await editor.level()).toMatchObject({ width: 30, height: 16 });
  await editor.type("Columns", "3");
  await expect(page.getByRole("alertdialog")).toContainText(
    /remove \d+ waypoints.* and move 2 starts or goals/,
  );
  await page.keyboard.press("Escape");
  expect(await editor.level()).toMatchObject({ width: 30, height: 16 });
  await editor.type("Description", "Unfinished", null);
  await page.reload();
  expect((await editor.level()).description).toBe("Unfinished");

  await editor.button("Waves 0").click();
  for (let wave = 0; wave < 12; wave++) await editor.button("Add a wave").click();
  await editor.button("Remove the group").first().click();
  const getLastWaveGroup = async () => (await editor.level()).waves[11].groups[0];
  await editor.type("Delay, s", "900", "Tab");
  await expect(page.getByText("“Delay, s” must be at most 600. It is still 0.")).toBeVisible();
  await editor.type("Gap, s", "5", "Escape");
  await editor.type("Count", "12", "ArrowUp");
  expect(await getLastWaveGroup()).toMatchObject({ delaySeconds: 0, spacingSeconds: 1.5, count: 13 });

  await editor.button("Lanes 2").click();
  await editor.button(/^road-2/).click();
  await editor.type("Lane's name", "road-1");
  await expect(page.getByText("“road-1” is taken")).toBeVisible();
  expect((await getLastWaveGroup()).lane).toBe("road-2");
  await editor.button("Remove lane").click();
  await editor.checked();
  await editor.faults.getByRole("button", { name: "Wave 12, group 1" }).click();
  await expect(page.getByRole("group", { name: "Group 1" })).toBeInViewport({ ratio: 0.9 });
});

test("a mountain level is made by keyboard alone, beside a newer draft that is kept", async ({
  page,
  editor,
}) => {
  const newerDraft = JSON.stringify({ ...readJson("tests/samples/draft-v1.json"), version: 2 });
  await page.addInitScript((text) => localStorage.setItem("siegestrain.draft.a", text), newerDraft);
  await editor.open();
  await expect(page.getByRole("alert")).toContainText("2 is newer");
  const dragWithKeys = async (arrow, cells) => {
    await page.keyboard.down("Shift");
    for (let cell = 0; cell < cells; cell++) await page.keyboard.press(arrow);
    await page.keyboard.up("Shift");
  };
  await page.keyboard.press("c");
  await dragWithKeys("ArrowLeft", 10);
  const flatRoutes = await editor.routes();
  await expect(editor.faults).toContainText("The ground is flat");
  await page.keyboard.press("h");
  for (let cell = 0; cell < 5; cell++) await page.keyboard.press("ArrowRight");
  for (const arrow of ["ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp"]) await dragWithKeys(arrow, 1);
  await expect.poll(editor.routes).not.toEqual(flatRoutes);
  expect((await editor.level()).lanes).toMatchObject([
    { kind: "heights", start: [12.5, 7.5], goal: [2.5, 7.5] },
  ]);
  expect(await page.evaluate(() => localStorage.getItem("siegestrain.draft.a"))).toBe(newerDraft);
});

test.describe("on a phone that blocks storage", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a finger draws a road, and two zoom without drawing", async ({ page, editor }) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      }),
    );
    await editor.open();
    await expect(page.getByRole("alert")).toContainText("blocks storage");
    const devtools = await page.context().newCDPSession(page);
    const swipe = async (...touchFrames) => {
      const pixels = await Promise.all(touchFrames.map((points) => Promise.all(points.map(editor.pixelOf))));
      for (const [frameIndex, touchPoints] of pixels.entries())
        await devtools.send("Input.dispatchTouchEvent", {
          type: frameIndex ? "touchMove" : "touchStart",
          touchPoints,
        });
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe([WEST], [[12, 4]], [EAST]);
    await expect(editor.faults).toContainText("Ready to play");
    await swipe(
      [
        [10, 7],
        [14, 7],
      ],
      [
        [5, 7],
        [19, 7],
      ],
    );
    await expect(editor.button("Fit the field")).toBeEnabled();
    await expect(editor.button("Lanes 1")).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expectAccessible(page);
  });
});
