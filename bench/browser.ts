import { measureFrames, withBuiltGame } from "./built-game.ts";
import { atLeast, atMost, mean, round, type Section } from "./report.ts";

const CREEP_COUNT = 300;
const MEASURED_MS = 5000;

export function measureBrowserFrames(): Promise<Section> {
  return withBuiltGame(async ({ page, devtools, url, version }) => {
    await page.goto(`${url}?level=sandbox&renderer=canvas`);
    const runs = { "empty field": [], [`${CREEP_COUNT} creeps`]: [], "and the profiler open": [] };
    const [empty, crowded, profiled] = Object.values(runs);
    await page.getByLabel("Crowd").fill("0");
    empty.push(await measureFrames(page, devtools, MEASURED_MS));
    // A little over, since creeps leave between packs.
    await page.getByLabel("Crowd").fill(String(CREEP_COUNT + 20));
    await page.waitForTimeout(20_000);
    // The profiler's dock narrows the field, which would hide its cost.
    await page.addStyleTag({ content: ".game { --side: 410px }" });
    for (let turn = 0; turn < 8; turn++) {
      (turn % 2 === 0 ? crowded : profiled).push(await measureFrames(page, devtools, MEASURED_MS));
      await page.keyboard.press("i");
    }
    const rows = Object.entries(runs).map(([scene, sceneRuns]) => ({
      scene,
      creeps: Math.round(mean(sceneRuns.map((run) => run.creeps))),
      "frames a second": round(mean(sceneRuns.map((run) => run.fps)), 1),
      "busy ms a frame": round(mean(sceneRuns.map((run) => run.ms))),
    }));
    return {
      title: `The built game in Chromium ${version}, Canvas renderer, 1280 × 720`,
      rows,
      targets: [
        atLeast("creeps on the field", rows[1].creeps, CREEP_COUNT),
        atLeast(
          "frame rate over an empty field's",
          rows[1]["frames a second"] / rows[0]["frames a second"],
          0.9,
        ),
        atMost(
          "what the open profiler adds to a frame",
          rows[2]["busy ms a frame"] - rows[1]["busy ms a frame"],
          1,
          " ms",
        ),
      ],
    };
  });
}
