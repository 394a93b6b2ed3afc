// What it costs to draw 300 creeps, beside the same field with none.
import { encodeLevelFragment } from "../src/formats/level/link.ts";
import { loadShippedLevel } from "../tests/fixtures/games.ts";
import { measureFrames, withBuiltGame } from "./built-game.ts";
import { atLeast, atMost, mean, toPercent, round, type Section } from "./report.ts";

const CREEP_COUNT = 300;
const ROUND_COUNT = 3;
const MEASURED_MS = 3000;
const TYPES = ["grunt", "shielded", "brute", "swarm", "bulwark"];
/** No route gets past the coils unhurt. */
const TOWERS = [
  ...[3, 5, 7, 9, 11, 13].map((row) => ["coil", 4, row]),
  ["cannon", 7, 7],
  ["frost", 8, 10],
  ["cannon", 10, 4],
  ["gun", 11, 13],
  ["venom", 14, 10],
  ["beam", 14, 3],
].map(([type, ...cell]) => ({ type, cell, level: 2 }));

/** One field three times: empty, with a sandbox's crowd, and with a huge wave, after a short one that breeds traits. */
function createSceneLevels() {
  const empty = { ...loadShippedLevel("sandbox"), crowd: 0, towers: TOWERS };
  const createWave = (count) => ({
    reward: 0,
    groups: TYPES.map((creep) => ({
      creep,
      count,
      lane: empty.lanes[0].id,
      delaySeconds: 0,
      spacingSeconds: 0.1,
      toughness: 30,
    })),
  });
  const waves = [createWave(4), createWave(Math.ceil((1.03 * CREEP_COUNT) / TYPES.length))];
  return {
    empty,
    // Over, since creeps die between packs.
    crowd: { ...empty, crowd: CREEP_COUNT + 60 },
    wave: { ...empty, lives: 1000, wavePlanner: "viral", traitPurse: 6, waves },
  };
}

const SKIP_TO_CROWD_SCRIPT = `{
  const { match } = siegestrain.session;
  // By then a sandbox's crowd has spread from the start to the goal.
  while ((match.world.creeps.length < ${CREEP_COUNT} || match.world.tick < 1200) && match.world.outcome === "unfinished") {
    if (!match.world.waveRunning) match.issue({ type: "startWave" });
    match.tick();
  }
}`;

const CREEP_SHARES_SCRIPT = `(() => {
  const { creeps, assault } = siegestrain.session.match.world;
  const share = (test) => creeps.filter(test).length / (creeps.length || 1);
  return {
    hurt: share((creep) => creep.life < creep.fullLife),
    walking: share((creep) => creep.x !== creep.lastX || creep.y !== creep.lastY),
    marked: share((creep) => assault?.squads[creep.squad].strain),
    armoured: share((creep) => creep.trait),
    pixels: siegestrain.stage.game.canvas.width * siegestrain.stage.game.canvas.height,
  };
})()`;

async function measureScene({ page, devtools, url }, level, renderer) {
  await page.goto("about:blank");
  await page.goto(`${url}?seed=1&renderer=${renderer}${encodeLevelFragment(level)}`);
  await page.waitForFunction("window.siegestrain?.session.match.world.tick > 0");
  if (level.waves.length + level.crowd > 0) await page.evaluate(SKIP_TO_CROWD_SCRIPT);
  // The effects of the skipped ticks fade, and the drawing code is compiled.
  await page.waitForTimeout(1500);
  return {
    ...(await measureFrames(page, devtools, MEASURED_MS)),
    ...(await page.evaluate(CREEP_SHARES_SCRIPT)),
  };
}

async function compareScenes(game, renderer): Promise<Section> {
  const scenes = Object.entries(createSceneLevels()).map(([scene, level]) => ({ scene, level, runs: [] }));
  for (let turn = 0; turn < ROUND_COUNT; turn++)
    for (const { level, runs } of scenes) runs.push(await measureScene(game, level, renderer));
  const rows = scenes.map(({ scene, runs }) => {
    const computeMean = (metric) => mean(runs.map((run) => run[metric]));
    return {
      scene,
      pixels: computeMean("pixels"),
      creeps: Math.round(computeMean("creeps")),
      ...Object.fromEntries(
        ["hurt", "walking", "marked", "armoured"].map((kind) => [`% ${kind}`, toPercent(computeMean(kind))]),
      ),
      "frames a second": round(computeMean("fps"), 1),
      "CPU ms": round(computeMean("cpuMs")),
      "busy ms": round(computeMean("ms")),
      // All of the main thread's CPU time, but for the share that went to the rules and the planners.
      "drawing ms": round(computeMean("cpuMs") * (1 - computeMean("gameMs") / computeMean("ms"))),
    };
  });
  const [empty, ...full] = rows;
  return {
    title: `Drawing ${CREEP_COUNT} creeps in Chromium ${game.version}, ${renderer} renderer, 1280 × 720`,
    rows,
    targets: full.flatMap((row) => [
      atLeast(`creeps in the ${row.scene}`, row.creeps, CREEP_COUNT),
      atLeast("of them hurt", row["% hurt"], 50, "%"),
      atMost("drawing them, over an empty field's", row["drawing ms"] / empty["drawing ms"], 2, "×"),
    ]),
  };
}

export function measureDrawing(renderers = ["canvas", "webgl"]): Promise<Section[]> {
  return withBuiltGame(async (game) => {
    const sections = [];
    await game.page.goto(`${game.url}?level=sandbox`);
    await game.page.waitForFunction("window.siegestrain?.session.match.world.tick > 0");
    const hasGpu = await game.page.evaluate("Boolean(siegestrain.stage.game.renderer.gl)");
    for (const renderer of renderers) {
      const section = await compareScenes(game, renderer);
      // Without a GPU, WebGL draws a few frames a second and the game never chooses it, so its figures are only shown.
      const isEmulated = renderer === "webgl" && !hasGpu;
      sections.push(isEmulated ? { ...section, title: `${section.title}, no GPU`, targets: [] } : section);
    }
    return sections;
  });
}
