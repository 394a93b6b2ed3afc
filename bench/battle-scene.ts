// The largest battle: four lanes, a sea and a mountainside, with a tower moved each second.
import { computeTrialLife, createRandomLayout } from "./random-layouts.ts";
import { parseLevel } from "../src/formats/level/file.ts";
import { generateFractalTerrain } from "../src/levels/endless/fractal-terrain.ts";
import { Match } from "../src/match/loop/match.ts";
import { Random } from "../src/planners/core/random.ts";
import { BENCHMARK_CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../src/sim/content/creeps.ts";
import { TICKS_PER_SECOND } from "../src/sim/world/time.ts";
import { moveTowerOntoRoute } from "./drops.ts";

const LANE_COUNT = 4;
export const SHIPS_AND_CLIMBERS_EACH = 20;
const [WIDTH, LANE_ROWS, HILL_ROWS, SEA_ROWS] = [28, 12, 12, 10];
const PACK_TICKS = 150;
const PACK_ENTRY_TICKS = 50;
/** Creeps die and leak between packs, so each pack overfills the field by this share. */
const OVERFILL = 0.08;

function createBattleLevel(seed) {
  const layouts = [];
  for (let attempt = 0; layouts.length < LANE_COUNT; attempt++) {
    const layout = createRandomLayout({ lines: 8, waypoints: 5, towers: 15 }, `siege ${seed} ${attempt}`);
    const lives = BENCHMARK_CREEPS.map((type) => computeTrialLife(layout, type));
    if (!lives.includes(null)) layouts.push({ ...layout, lives });
  }
  const [firstHillRow, firstSeaRow] = [LANE_COUNT * LANE_ROWS, LANE_COUNT * LANE_ROWS + HILL_ROWS];
  const createLaneTranslator =
    (lane) =>
    ([x, y]) => [x, y + lane * LANE_ROWS];
  const relief = generateFractalTerrain(WIDTH + 1, HILL_ROWS, seed).heights;
  const shore = [6, 12, 18].map((x, index) => ({
    type: index === 1 ? "harbour" : "gun",
    cell: [x, firstSeaRow - 1],
  }));
  const level = parseLevel({
    version: 1,
    name: "Siege",
    width: WIDTH,
    height: firstSeaRow + SEA_ROWS,
    crowd: 0,
    terrain: Array.from({ length: firstSeaRow + SEA_ROWS }, (_, row) =>
      row >= firstSeaRow
        ? Math.abs(row - firstSeaRow - 4.5) < 1
          ? `${"~".repeat(12)}...${"~".repeat(13)}`
          : "~".repeat(WIDTH)
        : (row === firstHillRow - 1 ? "^" : ".").repeat(WIDTH),
    ),
    heights: Array.from({ length: firstSeaRow + SEA_ROWS + 1 }, (_, row) =>
      Array.from({ length: WIDTH + 1 }, (_, column) =>
        row >= firstHillRow && row < firstSeaRow ? relief[(row - firstHillRow) * (WIDTH + 1) + column] : 0,
      ),
    ),
    lanes: [
      ...layouts.map(({ lanes: [{ start, goal, lines }] }, lane) => ({
        start: createLaneTranslator(lane)(start),
        goal: createLaneTranslator(lane)(goal),
        lines: lines.map((line) => line.map(createLaneTranslator(lane))),
      })),
      { kind: "heights", start: [0.5, firstHillRow + 5.5], goal: [WIDTH - 0.5, firstHillRow + 5.5] },
      { kind: "sea", start: [0.5, firstSeaRow + 5], goal: [WIDTH - 0.5, firstSeaRow + 5] },
    ],
    towers: [
      ...layouts.flatMap(({ towers }, lane) =>
        towers.map((tower) => ({ ...tower, cell: createLaneTranslator(lane)(tower.cell) })),
      ),
      ...shore,
    ],
  });
  return { level, lives: layouts.map((layout) => layout.lives) };
}

/** Call the returned `createTickCommands()` before each tick, and issue its `list`: the spawns, and any moved tower. */
export function createBattle(seed, creepCount, budgetMs = 2) {
  const { level, lives } = createBattleLevel(seed);
  const match = new Match(level, 1);
  const { world, sim } = match;
  const random = new Random(`siege ${seed}`);
  match.setBudget(budgetMs);
  let [nextDropTick, pendingSpawns] = [TICKS_PER_SECOND, 0];
  const countCreepsOnLane = (lane) =>
    world.creeps.reduce((count, creep) => count + Number(creep.lane === lane), 0);

  function createTickCommands() {
    const list = [];
    const landCreeps =
      world.creeps.length - countCreepsOnLane(LANE_COUNT) - countCreepsOnLane(LANE_COUNT + 1);
    if (world.tick % PACK_TICKS < PACK_ENTRY_TICKS && landCreeps < creepCount * (1 + OVERFILL)) {
      for (pendingSpawns += creepCount / 200; pendingSpawns >= 1; pendingSpawns--) {
        const [lane, type] = [random.nextInt(LANE_COUNT), random.nextInt(BENCHMARK_CREEPS.length)];
        list.push({ type: "spawn", creep: BENCHMARK_CREEPS[type], lane, life: lives[lane][type] });
      }
    }
    if (world.tick % 20 === 0 && countCreepsOnLane(LANE_COUNT) < SHIPS_AND_CLIMBERS_EACH)
      list.push({ type: "spawn", creep: "climber", lane: LANE_COUNT, life: 1e6 });
    if (world.tick % 20 === 10 && countCreepsOnLane(LANE_COUNT + 1) < SHIPS_AND_CLIMBERS_EACH)
      list.push({
        type: "spawn",
        creep: CREEP_TYPES_BY_LANE_KIND.sea[random.nextInt(2)],
        lane: LANE_COUNT + 1,
        life: 1e6,
      });
    const drop =
      world.tick >= nextDropTick
        ? moveTowerOntoRoute(sim, random, ({ cell }) => cell[1] < LANE_COUNT * LANE_ROWS, LANE_ROWS)
        : [];
    if (drop.length > 0) nextDropTick += TICKS_PER_SECOND;
    return {
      list: [...list, ...drop],
      isDrop: drop.length > 0,
      lane: Math.floor(drop[0]?.cell[1] / LANE_ROWS),
      landCreeps,
    };
  }
  return { match, level, commands: createTickCommands };
}
