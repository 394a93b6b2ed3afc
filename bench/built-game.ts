// The built game, served by the real command and opened in Chromium.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import config from "../playwright.config.ts";
import { PROGRAM, ROOT } from "../tests/cli/run.ts";

export async function withBuiltGame(measure) {
  execSync("npm run --silent build", { cwd: ROOT });
  const server = spawn(process.execPath, [PROGRAM, "play", "--port", "0", "--json"]);
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
    const page = await browser.newPage({ viewport: config.use.viewport });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable");
    return await measure({ page, devtools, url, version: browser.version() });
  } finally {
    await browser.close();
    server.kill();
  }
}

/**
 * Frames a second, and the main thread's busy time in each. `gameMs` is the part of that time which the game's own
 * meter gives to the rules, the planners and the forecast. `cpuMs` is well under `ms` if other programs got in the way.
 */
export async function measureFrames(page, devtools, durationMs) {
  const readClocks = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return ["TaskDuration", "ThreadTime"].map(
      (clock) => 1000 * metrics.find(({ name }) => name === clock).value,
    );
  };
  const before = await readClocks();
  const { frames, gameMs, creeps } = await page.evaluate(`new Promise((done) => {
    const { loop, match } = siegestrain.session;
    const end = performance.now() + ${durationMs};
    const total = { frames: 0, gameMs: 0, creeps: 0 };
    let last = loop.frames.at(-1);
    const count = (now) => {
      const stats = loop.frames.at(-1);
      if (stats !== last) for (const phase in stats.ms) if (phase !== "drawing") total.gameMs += stats.ms[phase];
      last = stats;
      total.frames++;
      total.creeps += match.world.creeps.length;
      if (now < end) requestAnimationFrame(count);
      else done(total);
    };
    requestAnimationFrame(count);
  })`);
  const [ms, cpuMs] = (await readClocks()).map((now, clock) => (now - before[clock]) / frames);
  return { creeps: creeps / frames, fps: (1000 * frames) / durationMs, ms, cpuMs, gameMs: gameMs / frames };
}
