import { playBot } from "../src/bots/bots.ts";
import { Match } from "../src/match/loop/match.ts";
import { Random } from "../src/planners/core/random.ts";
import { findGroundRefusal } from "../src/sim/building/building.ts";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../src/sim/content/creeps.ts";
import { BENCHMARK_TOWERS } from "../src/sim/content/towers.ts";
import { toLevelTowers } from "../src/sim/world/create-world.ts";
import { LIMITS } from "../src/sim/world/limits.ts";
import { getSea } from "../src/sim/navigation/sea/sea.ts";
import { loadShippedLevel, startSimulation } from "../tests/fixtures/games.ts";
import { atLeast, mean, toPercent, type Section } from "./report.ts";

const WEAPONS = [...BENCHMARK_TOWERS, "harbour"];
const SEED_COUNT = 5;
const RANDOM_DEFENCES = 24;
/** No ship sinks, so every one is counted over its whole route. */
const UNSINKABLE_LIFE = 1e6;
const SHIPS_OF_EACH_TYPE = 2;
const MAX_DUE_SECONDS = 10;

/** The towers that the herder has standing as each wave starts. */
function collectHerderDefences(level, seed) {
  const match = new Match(level, seed);
  playBot(match, "herder", LIMITS.ticks);
  return match.toReplay().checkpoints.map(({ world }) => toLevelTowers(world));
}

/** From 4 to 15 towers of any type and level, anywhere on the shore. */
function createRandomDefence(level, random) {
  const sim = startSimulation({ ...level, waves: [] });
  for (const count = 4 + random.nextInt(12); sim.world.towers.length < count;) {
    const tower = WEAPONS[random.nextInt(WEAPONS.length)];
    const cell = [random.nextInt(level.width), random.nextInt(level.height)];
    if (
      findGroundRefusal(level, cell) ||
      getSea(level).findNearestWater([cell[0] + 0.5, cell[1] + 0.5], 1.5) < 0
    )
      continue;
    sim.apply({ type: "build", tower, cell });
  }
  return sim.world.towers.map(({ type, cell }) => ({ type, cell, level: 1 + random.nextInt(3) }));
}

/** The commands that make each kind of ship. With no quota a ship keeps to its fallback, the shortest route. */
const SHIPS = {
  heedless: [
    { type: "setQuota", quota: 0 },
    { type: "setTuning", tuning: { waves: "off" } },
  ],
  gamma: [{ type: "setTuning", tuning: { waves: "off" } }],
  timed: [{ type: "setTuning", tuning: { waves: "viral" } }],
};

/** Mean damage to an unsinkable ship, over waves that each have these groups. */
function measureMeanDamage(level, towers, waves, ships) {
  const makeUnsinkable = (group) => ({ ...group, toughness: UNSINKABLE_LIFE / CREEPS[group.creep].life });
  const sim = startSimulation({
    ...level,
    towers,
    lives: 1e6,
    waves: waves.map((groups) => ({ groups: groups.map(makeUnsinkable), reward: 0 })),
  });
  const damages = [];
  sim.listener = ({ type, creep }) => type === "leaked" && damages.push(creep.fullLife - creep.life);
  for (const command of SHIPS[ships]) sim.apply(command);
  while (sim.world.outcome === "unfinished") {
    if (!sim.world.waveRunning) sim.apply({ type: "startWave" });
    sim.step();
  }
  return mean(damages);
}

function compareShipDamage(name, level, cases) {
  const [heedless, gamma, timed] = Object.keys(SHIPS).map((ships) =>
    mean(cases.map(({ towers, waves }) => measureMeanDamage(level, towers, waves, ships))),
  );
  return {
    defence: name,
    cases: cases.length,
    "ignoring towers": Math.round(heedless),
    GAMMA: Math.round(gamma),
    "and timing": Math.round(timed),
    "% less by GAMMA": toPercent(1 - gamma / heedless),
    "% less": toPercent(1 - timed / heedless),
  };
}

export function measureSeaDamage(seed: number): Section[] {
  const [alone, together] = [[], []];
  for (const id of ["headlands", "two-fronts"]) {
    const level = loadShippedLevel(id);
    const { id: lane } = level.lanes.find(({ kind }) => kind === "sea");
    const random = new Random(`damage ${seed}`);
    // Boats start each wave at their berths, so each ship is due at a random point of their patrols.
    const createLoneShipCase = (towers) => ({
      towers,
      waves: CREEP_TYPES_BY_LANE_KIND.sea.flatMap((creep) =>
        Array.from({ length: SHIPS_OF_EACH_TYPE }, () => [
          { creep, lane, count: 1, delaySeconds: MAX_DUE_SECONDS * random.nextFloat(), spacingSeconds: 1 },
        ]),
      ),
    });
    const games = Array.from({ length: SEED_COUNT }, (_, index) =>
      collectHerderDefences(level, seed + index),
    );
    alone.push(compareShipDamage(`${id}, herder`, level, games.flat().map(createLoneShipCase)));
    alone.push(
      compareShipDamage(
        `${id}, random`,
        level,
        Array.from({ length: RANDOM_DEFENCES }, () => createLoneShipCase(createRandomDefence(level, random))),
      ),
    );
    const levelWaveCases = games.flatMap((defences) =>
      defences.map((towers, wave) => ({
        towers,
        waves: [level.waves[wave].groups.filter((group) => group.lane === lane)],
      })),
    );
    together.push(compareShipDamage(`${id}, herder`, level, levelWaveCases));
  }
  return [
    {
      title: "Damage to one ship that sails alone",
      rows: alone,
      targets: alone.map((row) => atLeast(`less damage on ${row.defence}`, row["% less"], 25, "%")),
    },
    { title: "Damage to each ship of the level's own waves", rows: together, targets: [] },
  ];
}
