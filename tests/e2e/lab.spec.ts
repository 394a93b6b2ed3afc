import { readFileSync } from "node:fs";
import { expect, getSiteUrl, test as gameTest } from "./game-page.ts";
import { dropFile, pickFile } from "./saves.ts";

/** Builds on the `game` fixture, which fails a test on any console error or request to another origin. */
const test = gameTest.extend({
  lab: async ({ page, game }, use) => {
    const tab = page.getByRole("article");
    const toScreenPoint = async (target, [xFraction, yFraction]) => {
      const { x, y, width, height } = await target.boundingBox();
      return [x + xFraction * width, y + yFraction * height];
    };
    await use({
      tab,
      status: tab.getByRole("status"),
      open: (hash) => page.goto(`${getSiteUrl()}lab.html#${hash}`),
      press: (name) => game.button(new RegExp(`^\\s*${name}$`)).click(),
      choose: (label, option) => tab.getByLabel(label).selectOption(option),
      /** Points are shares of the target's width and height. */
      async drag(target, first, ...rest) {
        await page.mouse.move(...(await toScreenPoint(target, first)));
        await page.mouse.down();
        for (const point of rest)
          await page.mouse.move(...(await toScreenPoint(target, point)), { steps: 3 });
        await page.mouse.up();
      },
    });
  },
});

test("cancel ends the workers and keeps the partial result, and the next run finishes", async ({
  page,
  lab,
}) => {
  await lab.open("viral");
  await lab.choose("Runs", "100");
  await lab.choose("Generations", "400");
  await lab.press("Run");
  await expect(lab.tab.getByRole("heading", { name: /on the runs so far/ })).toBeVisible();
  expect(page.workers().length).toBeGreaterThan(0);
  await lab.press("Cancel");
  await expect(lab.status).toHaveText(/^Cancelled after \d+ of 1300 batches$/);
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(lab.tab.locator(".claims li")).toHaveCount(11);

  await lab.choose("Runs", "5");
  await lab.press("Run");
  await expect(lab.status).toHaveText(/^Done/);
  await expect(lab.tab.getByText("50 cases")).toBeVisible();
  await expect(lab.tab.locator(".plot .sample rect")).toHaveCount(3 * 3 * 16 + 3 * 8);
  await expect(lab.tab.getByRole("row", { name: /±/ })).toHaveCount(3 * 16 + 8);

  await lab.choose("Generations", "6,000");
  await expect(lab.tab.getByTestId("settings")).toContainText("5 runs of 400 generations, seed 1");
  const [download] = await Promise.all([page.waitForEvent("download"), lab.press("Download the results")]);
  const { settings, table } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(settings).toEqual({ experiment: "viral", runs: 5, seed: 1, generations: 400 });
  expect(table).toHaveLength(3 * 16);

  const claims = await lab.tab.locator(".claims").innerText();
  await page.reload();
  await expect(lab.tab.locator(".claims")).toHaveText(claims, { useInnerText: true });
  await expect(lab.tab.getByRole("heading", { name: "The paper's claims", exact: true })).toBeVisible();
  await lab.choose("Stored results", { index: 1 });
  await expect(lab.tab.getByRole("heading", { name: /on the runs so far/ })).toBeVisible();
});

test("the heights and GAMMA experiments draw routes incrementally, and keep results across tab changes", async ({
  page,
  lab,
}) => {
  await lab.open("heights");
  await lab.choose("Population", "64");
  await lab.press("Run");
  await expect(lab.tab.locator(".landscape").first().locator(".route")).toHaveCount(3);
  await page.getByRole("link", { name: "GAMMA" }).click();
  // Until the tab has changed, "Run" would find the last tab's button, which then stays hidden.
  await expect(lab.tab).toHaveAccessibleName("GAMMA");
  await lab.choose("The multiplier applies to", "Its whole cost, as in Figure 9");
  await lab.press("Run");
  await expect(lab.tab.locator(".trained .route")).toHaveCount(5);
  await expect(lab.tab.locator(".curve")).toHaveCount(4);
  await expect(lab.tab.getByRole("row", { name: /mean of 4/ })).toHaveCount(2);
  await expect(lab.tab.getByTestId("settings")).toContainText(
    "gamma --runs 4 --seed 1 --population 40 --generations 12 --preset paper-literal",
  );
  await page.reload();
  await expect(lab.tab.getByRole("row", { name: /mean of 4/ })).toHaveCount(2);
  await page.goBack();
  await expect(lab.tab.getByRole("columnheader", { name: "8 landscapes" })).toBeVisible();
  await expect(lab.tab.getByTestId("settings")).toContainText("heights --runs 8 --seed 1 --population 64");
  await page.getByRole("link", { name: "Siegestrain" }).click();
  await expect(page).toHaveURL(getSiteUrl());
});

test("the wave experiment shows its table after one game, with the settings that made it", async ({
  page,
  lab,
}) => {
  // With one worker the first game ends alone, and the second need not be waited for.
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await lab.open("waves");
  await lab.tab.getByLabel("Seed").fill("7");
  await lab.press("Run");
  await expect(lab.tab.getByTestId("settings")).toBeVisible();
  await page.reload();
  await expect(lab.tab.getByTestId("settings")).toHaveText(/^[36] waves, seed 7, on Open field/);
  const firstResult = lab.tab.getByTestId("lives-taken").getByRole("listitem").first();
  await expect(firstResult.locator("> span")).toHaveText([/^Viral GA [1-9][\d,]* rollouts$/, /^\d+$/]);
  await expect(lab.tab.getByRole("row", { name: /wave planner off/ })).toHaveText(/too few games≥ 3unsure/);
});

test("a drawing trains a genome that can be downloaded, used in the sandbox and reopened, and persists across navigation", async ({
  page,
  game,
  lab,
}) => {
  await lab.open("draw");
  const sketch = lab.tab.locator(".sketch");
  await lab.press("Clear");
  await expect(game.button("Train")).toBeDisabled();
  await lab.drag(sketch, [0.1, 0.5], [0.5, 0.62], [0.9, 0.5]);
  await lab.press("Land");
  await lab.drag(sketch, [0.3, 0.2], [0.3, 0.8]);
  await expect(lab.tab.getByRole("alert")).toHaveText(/crosses land/);
  await lab.press("Undo");
  await lab.press("Boat");
  await lab.drag(sketch, [0.504, 0.505], [0.504, 0.2]);
  await expect(sketch.locator(".boat")).toHaveAttribute("transform", "translate(64 48) rotate(270)");

  await lab.choose("Genome", "The paper's");
  await lab.press("Train");
  await expect(lab.status).toHaveText(/^Done/);
  await expect(sketch.locator(".zone")).toBeVisible();
  await expect(sketch.locator(".trained .route")).toHaveAttribute("points", /^12,48 .* 115,48$/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the genome" }).click(),
  ]);
  const genome = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(genome).toMatchObject({
    format: "siegestrain-genome",
    preset: "paper",
    training: { seed: 1, population: 40, generations: 12, runs: 4 },
  });
  const sketchHtml = await sketch.innerHTML();

  await page.getByRole("link", { name: "Sail it in the sandbox" }).click();
  await expect(game.canvas).toBeVisible();
  expect(await game.read((session) => session.match.sim.level.genome.genes)).toEqual(genome.genes);
  await game.button("Open the profiler").click();
  await game.button("Planners").click();
  await expect(page.getByLabel("Ships")).toHaveValue("paper");

  for (const leave of [() => page.goBack(), () => page.reload()]) {
    await leave();
    await expect(lab.tab.getByTestId("settings")).toHaveText(/^The paper's genome, seed 1: 40 × 12/);
    await expect(lab.tab.getByLabel("Genome")).toHaveValue("The paper's");
    expect(await sketch.innerHTML()).toBe(sketchHtml);
  }

  await pickFile(page, game.button("Open a saved genome"), "level.json", "{}");
  await expect(lab.tab.getByRole("alert")).toHaveText(/^level.json: this is not a genome/);
  await lab.open("heights");
  await page.reload();
  await dropFile(page, "bay.json", readFileSync("tests/samples/genome-v1-gamma.json"));
  await expect(lab.tab.getByRole("heading", { name: "bay.json" })).toBeVisible();
  await lab.press("Back to the genome trained here");
  await expect.poll(() => sketch.innerHTML()).toBe(sketchHtml);

  // The page clicks Cancel itself, in the task that stores the first run's genome, so the training cannot finish.
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
      setItem.call(this, key, text);
      if (text.includes("Unfinished"))
        document.querySelector("article:not([hidden]) .primary + button").click();
    };
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });
  });
  await lab.tab.getByLabel("Seed").fill("2");
  await lab.press("Train");
  await expect(lab.tab.getByRole("heading", { name: "Unfinished: 1 of 4 runs" })).toBeVisible();
  await lab.press("Back to the genome trained here");
  await expect(lab.tab.getByTestId("settings")).toHaveText(/seed 1: .* of 4 did best/);

  await page.getByRole("link", { name: "Siegestrain" }).click();
  await expect(game.button("Settings")).toBeVisible();
  await dropFile(page, "old.json", readFileSync("tests/samples/genome-v1-paper.json"));
  await expect(game.canvas).toBeVisible();
  expect(await game.read((session) => session.match.sim.level.genome.planner)).toBe("paper");
});

test("a race keeps both fields in step, and a click builds on both", async ({ page, lab }) => {
  const readWorlds = () =>
    page.evaluate(() => window.siegestrainLab?.sessions.map(({ match }) => match.world) ?? []);
  await lab.open("race");
  await lab.tab.getByLabel("Drop towers for me").click();
  await lab.choose("Planner B", "beam");
  await expect.poll(async () => (await readWorlds())[1]?.tuning).toEqual({ lanes: "beam" });
  await expect.poll(async () => (await readWorlds())[1].tick).toBeGreaterThan(10);
  await expect(lab.tab.getByTestId("settings")).toHaveText(/seed 1, with 10,000 work .* B is beam/);
  await lab.press("Frost");
  const field = lab.tab.locator(".field canvas").last();
  // No leg crosses this cell, so no creep can be in the way.
  await lab.drag(field, [24.5 / 28, 2.5 / 17]);
  const [left, right] = await readWorlds();
  expect([left.tick, left.quota]).toEqual([right.tick, right.quota]);
  for (const { towers } of [left, right])
    expect(towers.at(-1)).toMatchObject({ type: "frost", cell: [24, 2] });
  await expect(lab.tab.getByRole("row", { name: /drop to settled/ })).toHaveText(/median\d+\d+$/);
  await lab.drag(field, [0.5 / 28, 0.5 / 17]);
  await expect(lab.status).toHaveText(/Nothing was built/);
});
