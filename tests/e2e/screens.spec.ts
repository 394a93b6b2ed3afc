import { readFileSync } from "node:fs";
import { readJson } from "../fixtures/games.ts";
import { expect, getSiteUrl, test } from "./game-page.ts";
import { dropFile, expectAccessible, createNearlyWonGame, pickFile } from "./saves.ts";

test.use({ reducedMotion: "reduce" });

test("an imported game is won, earns stars, is rewound, and opens the next level, all accessibly", async ({
  page,
  game,
}) => {
  const backup = readJson("tests/samples/backup-v1.json");
  await page.goto(getSiteUrl());
  await expect(game.button("Campaign")).toBeFocused();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await expectAccessible(page);
  await game.button("Settings").click();
  const file = {
    ...backup,
    progress: { ...backup.progress, wins: [] },
    games: [createNearlyWonGame()],
    unreadable: [],
  };
  await pickFile(page, game.button("Import"), "saves.json", JSON.stringify(file));
  await expect(page.getByLabel("Volume")).toHaveValue("25");
  await expectAccessible(page);

  await game.button("Continue").click();
  await game.button("Pause").click();
  const card = page.getByRole("alertdialog");
  await expect(card.getByRole("img")).toHaveAccessibleName("3 of 3 stars");
  await expectAccessible(page);
  await card.getByRole("combobox").selectOption({ index: 0 });
  await card.getByRole("button", { name: "Rewind" }).click();
  await expect(card).toBeHidden();
  expect(await game.world()).toMatchObject({ wave: 0, lives: 20, towers: [{ type: "wall" }] });

  await game.button("Levels").click();
  await expect(game.button("First light")).toHaveAccessibleName(/3 of 3 stars/);
  await expectAccessible(page);
  await game.button("Open field").press("ArrowRight");
  await expect(page.getByText("Win Open field to open the road")).toBeVisible();
  for (const key of ["ArrowLeft", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/level=open-field&seed=1&difficulty=hard/);
});

test("Next resumes the next level's saved game", async ({ page, game }) => {
  const wonGame = createNearlyWonGame();
  const nextGame = { ...wonGame, origin: { ...wonGame.origin, id: "open-field" }, savedAtMs: 1 };
  await page.goto(getSiteUrl());
  const backup = { ...readJson("tests/samples/backup-v1.json"), games: [wonGame, nextGame] };
  await dropFile(page, "saves.json", JSON.stringify(backup));
  await game.button("Continue").click();
  await game.button("Pause").click();
  await expect(game.button("Next: Open field")).toContainText("Normal, wave 2 of 2");
  await expect(page.getByRole("alertdialog")).toHaveAttribute("data-guarded", "false");
  await game.button("Next: Open field").click();
  await expect(page).toHaveURL(/level=open-field/);
  await expect.poll(async () => (await game.world()).tick).toBe(nextGame.world.tick);
});

test("a reload resumes the game paused, and continuing it in a second tab keeps both saves", async ({
  page,
  game,
}) => {
  await game.open("level=first-light");
  await game.button("Start wave 1").click();
  await page.reload();
  await expect(game.canvas).toBeVisible();
  expect(await game.read(({ loop, match }) => [loop.paused, match.world.wave])).toEqual([true, 1]);

  const secondTab = await page.context().newPage();
  await secondTab.goto(getSiteUrl());
  await secondTab.getByRole("button", { name: "Continue" }).click();
  await secondTab.getByRole("button", { name: "Rewind" }).click();
  await secondTab.goto(`${getSiteUrl()}?screen=settings`);
  await expect(secondTab.getByRole("group", { name: "First light" })).toHaveCount(2);
  const [download] = await Promise.all([
    secondTab.waitForEvent("download"),
    secondTab.getByRole("button", { name: "Export" }).click(),
  ]);
  const { games } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(games.map(({ world }) => world.wave).sort()).toEqual([0, 1]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("a newer save is kept, and with storage full an endless game plays and says so", async ({
    page,
    game,
  }) => {
    const newerProgress = '{"format":"siegestrain-progress","version":2}';
    await page.addInitScript((text) => {
      localStorage.setItem("siegestrain.progress", text);
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    }, newerProgress);
    await page.goto(getSiteUrl());
    await expect(page.getByRole("alert")).toContainText("2 is newer");
    await game.button("Endless").tap();
    await page.getByLabel("Seed").fill("7.5");
    await expect(page.getByText("“Seed” must be a whole number")).toBeVisible();
    await page.getByLabel("Seed").fill("7");
    await page.getByText("Difficulty").tap();
    await expect(page.getByLabel("Link to this map")).toHaveValue(`${getSiteUrl()}?level=endless&seed=7`);
    await game.button("Play").tap();
    await game.button("Start wave 1").tap();
    await expect(page.getByText("cannot save").last()).toContainText("storage is full");
    await expect(page.getByText(/(of|\/) 200/)).toHaveCount(0);
    expect(await page.evaluate(() => localStorage.getItem("siegestrain.progress"))).toBe(newerProgress);
  });
});

test("a replay is opened, scrubbed and taken over, and an invalid or outdated one shows an alert", async ({
  page,
  game,
}) => {
  const { replay } = createNearlyWonGame();
  await page.goto(getSiteUrl());
  await pickFile(page, game.button("Open a file"), "a.json", JSON.stringify(replay));
  await game.button("Stop the replay").click();
  await page.getByLabel("Moment").press("End");
  await expect(page.getByTestId("clock")).toContainText("end");
  await game.button("Previous wave").click();
  await page.getByLabel("Moment").press("ArrowRight");
  const tick = replay.checkpoints[1].world.tick + 60;
  const expectReplayAtTick = async () => {
    await expect(page.getByLabel("Moment")).toHaveValue(String(tick));
    await expect.poll(async () => (await game.world()).tick).toBe(tick);
    await expect(game.button("Play the replay")).toBeVisible();
  };
  await expectReplayAtTick();
  await page.reload();
  await expectReplayAtTick();
  await page.goBack();
  await expect(game.button("Campaign")).toBeVisible();
  await page.goForward();
  await expectReplayAtTick();
  await page.keyboard.press("1");
  await game.click([12, 3]);
  await expectAccessible(page);
  await game.button("Take over").click();
  await game.hold("gun");
  await game.click([13, 3]);
  await dropFile(page, "<b>.json", JSON.stringify(replay).slice(0, 99));
  await expect(page.getByRole("alert")).toContainText("<b>.json: not valid JSON");
  expect(await game.world()).toMatchObject({ tick, towers: [{ type: "wall" }, { cell: [13, 3] }] });

  await dropFile(page, "old.json", JSON.stringify({ ...replay, rules: 0 }));
  await expect(page.getByRole("alert")).toContainText(/rules 0.*may differ/);
  await page.goBack();
  await expect.poll(async () => (await game.world()).towers.length).toBe(2);
  await page.goBack();
  await expectReplayAtTick();
});

test("axe finds no serious violation on any tab of the lab", async ({ page }) => {
  await page.goto(`${getSiteUrl()}lab.html`);
  for (const name of ["Viral GA", "GAMMA", "Heights", "Train a ship", "Race"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("article", { name })).toBeVisible();
    await expectAccessible(page);
  }
});
