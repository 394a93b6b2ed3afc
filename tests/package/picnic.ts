// Builds the example game from an installed package, and plays it.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { build } from "vite";
import { ROOT } from "../cli/run.ts";
import { readJson } from "../fixtures/games.ts";
import { serveDirectory } from "../fixtures/static-host.ts";

/** Copies the shipped example into the project. It borrows our Phaser and Vite, so it must ask for the same ones. */
export function copyPicnic(project) {
  const directory = join(project, "picnic");
  cpSync(join(project, "node_modules/siegestrain/examples/picnic"), directory, { recursive: true });
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  const { phaser, vite } = readJson("package.json").devDependencies;
  expect({ ...dependencies, ...devDependencies }).toEqual({ phaser, vite, siegestrain: "file:../.." });
  mkdirSync(join(directory, "node_modules"));
  symlinkSync(join(ROOT, "node_modules/phaser"), join(directory, "node_modules/phaser"));
  return directory;
}

/** Opens the built game with its clock stopped, so that only `step` moves it, and calls `play`. */
export async function withPicnic(page, directory, play) {
  await build({
    root: directory,
    configFile: false,
    logLevel: "error",
    build: { minify: false, reportCompressedSize: false },
  });
  const host = await serveDirectory(join(directory, "dist"), "/");
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(host.url);
    await page.waitForFunction(() => window.scene?.picnic?.ants.size > 0 && !void scene.game.loop.stop());
    await play();
    expect({ faults: errors, missed: host.missed }).toEqual({ faults: [], missed: [] });
  } finally {
    host.close();
  }
}

/** Plays steps of 50 ms until `isDone()` holds in the page, and fails if an ant ever stands in a bush. */
async function stepUntil(page, isDone) {
  await page.evaluate(
    `(${(isDone) => {
      const { picnic, game } = scene;
      for (let step = 0; !isDone(picnic); step++) {
        if (step > 5000) throw new Error("it never happened");
        picnic.step(0.05);
        for (const { x, y } of picnic.ants)
          if (picnic.lawn[Math.floor(y)][Math.floor(x)] === "bush")
            throw new Error(`an ant is in a bush at ${x}, ${y}`);
      }
      game.step(performance.now(), 16);
    }})(${isDone})`,
  );
}

/** Pepper cuts the lawn in two, and the shortest way on is dry. So only an ant whose route has evolved gets far. */
export async function checkAntsWash(page) {
  await stepUntil(page, ({ ants }) => [...ants].filter((ant) => ant.x > 24 && !ant.isPeppered).length >= 10);
  await expect(page.getByRole("region", { name: "Planning" })).toContainText(/evolve.*units\s*\d\d/);
}

export async function checkPlaying(page) {
  const box = await page.locator("#stage > canvas").boundingBox();
  const drag = async (x, fromY, toY) => {
    const moveTo = (y) =>
      page.mouse.move(box.x + ((x + 0.5) * box.width) / 40, box.y + ((y + 0.5) * box.height) / 22);
    await moveTo(fromY);
    await page.mouse.down();
    await moveTo(toY);
    await page.mouse.up();
  };
  const countPebbles = (x) =>
    page.evaluate((x) => scene.picnic.lawn.filter((row) => row[x] === "pebble").length, x);

  // The last pebble would shut the nests in. The second drag starts under the overlay.
  await page.getByLabel("Pebbles").check();
  await drag(31, 21, 0);
  expect(await countPebbles(31)).toBe(21);
  await drag(31, 3, 12);
  expect(await countPebbles(31)).toBe(11);

  await page.evaluate(() => (scene.picnic.bitesLeft = 1));
  await stepUntil(page, ({ bitesLeft }) => bitesLeft <= 0);
  await page.getByRole("button", { name: "Bake another" }).click();
  await page.evaluate(() => scene.game.step(performance.now(), 16));
  expect(await countPebbles(31)).toBe(0);
  await expect(page.getByRole("region", { name: "Planning" })).toHaveCount(1);
}
