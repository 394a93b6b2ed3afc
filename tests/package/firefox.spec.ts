import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import which from "which";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { getSiteUrl } from "../e2e/game-page.ts";
import { readJson } from "../fixtures/games.ts";

const FIREFOX =
  process.env.FIREFOX_PATH ||
  ["firefox-esr", "firefox"].map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Node recorded them all: the first release the first three, on each kind of lane, and the wave planner the last. */
const REPLAYS = {
  land: readJson("tests/samples/replay-v1.json"),
  sea: readJson("tests/samples/replay-v1-sea.json"),
  heights: readJson("tests/samples/replay-v1-heights.json"),
  squads: readJson("tests/samples/game-v1-squads.json").replay,
};

test("Firefox plays replays from their first tick to their recorded hashes", async () => {
  test.skip(!FIREFOX, "Firefox was not found: install it (on Debian: firefox-esr), or set FIREFOX_PATH");
  // Playwright can drive only its own patched Firefox.
  const { launch } = await import("puppeteer-core");
  const directory = mkdtempSync(join(tmpdir(), "firefox-"));
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    timeout: 0,
    protocolTimeout: 0,
    // Without a GPU, animation at 60 frames a second costs more than the playback does.
    extraPrefsFirefox: {
      "layout.frame_rate": 10,
      "ui.prefersReducedMotion": 1,
      "dom.ipc.processPrelaunch.enabled": false,
    },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(getSiteUrl());
    for (const [name, replay] of Object.entries(REPLAYS)) {
      // With no checkpoint to skip to, the page must play every tick.
      const file = join(directory, `${name}.json`);
      writeFileSync(file, JSON.stringify({ ...replay, checkpoints: [] }));
      await (await page.waitForSelector("input[type=file]")).uploadFile(file);
      await (await page.waitForSelector("input[aria-label=Moment]")).press("End");
      await page.waitForFunction((ticks) => siegestrain.session.match.world.tick === ticks, {}, replay.ticks);
      const world = await page.evaluate(() => JSON.stringify(siegestrain.session.match.world));
      expect(hashWorld(JSON.parse(world)), name).toBe(replay.hash);
      await page.evaluate(() => history.back());
      await page.waitForSelector("input[aria-label=Moment]", { hidden: true });
    }
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    rmSync(directory, { recursive: true });
  }
});
