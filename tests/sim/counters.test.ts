// The towers and enemies that are aimed at a plan, and the two forms of a last upgrade.
import { expect, test } from "vitest";
import { getTowerStats, TOWER_TYPES, TOWERS } from "../../src/sim/content/towers.ts";
import { buildTower, createLandLevel, runUntil, spawnCreep, startSimulation } from "../fixtures/games.ts";
import {
  finishWave,
  startFirstWave,
  sumSquadScores,
  createTowers,
  createWaveLevel,
} from "../fixtures/waves.ts";

/** One straight route along row 5, past these towers. */
const startWithTowers = (...towers) =>
  startSimulation(createLandLevel({ towers: createTowers(...towers) }, [[[10.5, 5.5]]]));

function measureDamage(sim, creeps) {
  runUntil(sim, () => sim.world.creeps.length === 0);
  return creeps.map(({ fullLife, life }) => fullLife - life);
}

test("a coil hurts each of four creeps four times as much as one alone, and stops growing at eight", () => {
  const [damageWith1, damageWith4, damageWith8, damageWith12] = [1, 4, 8, 12].map((count) => {
    const sim = startWithTowers(["coil", 10, 4]);
    return measureDamage(
      sim,
      Array.from({ length: count }, () => spawnCreep(sim, "grunt", 1e4)),
    )[0];
  });
  expect(damageWith1).toBeGreaterThan(0);
  expect([damageWith4, damageWith8, damageWith12]).toEqual([
    4 * damageWith1,
    8 * damageWith1,
    8 * damageWith1,
  ]);
});

test("a wave closes up against guns, and spreads out against coils", () => {
  const [guns, coils] = ["gun", "coil"].map((type) => {
    const towers = createTowers(...[0, 2, 4, 6, 8, 10].map((row) => [type, 11, row, 2]));
    const { arrivals } = startFirstWave(
      createWaveLevel([[{ creep: "grunt", count: 9, toughness: 0.5 }]], towers),
      1,
      8000,
    ).world;
    return arrivals.at(-1).tick - arrivals[0].tick;
  });
  expect(coils).toBeGreaterThan(2 * guns);
});

test("a gun shoots a bulwark and spares the grunt ahead of it, as it would not for a brute", () => {
  const [behindBulwark, behindBrute] = ["bulwark", "brute"].map((type) => {
    const sim = startWithTowers(["gun", 6, 4]);
    return measureDamage(sim, [spawnCreep(sim, "grunt", 1e4), spawnCreep(sim, type, 1e4)])[0];
  });
  expect(behindBulwark).toBeLessThan(behindBrute / 3);
});

test("a wave goes round a decoy just as it does round a real gun, and takes no harm from it", () => {
  const wave = [[{ creep: "grunt", count: 2 }]];
  const [decoy, none] = [createTowers(["decoy", 10, 4]), []].map((towers) =>
    startFirstWave(createWaveLevel(wave, towers)),
  );
  const getSquadRoute = ({ world }) => world.assault.squads[0].orders.route;
  expect(getSquadRoute(decoy)).not.toEqual(getSquadRoute(none));
  finishWave(decoy);
  expect(sumSquadScores(decoy)).toBeCloseTo(2.2);
});

function isTowerDetected(sim, creep) {
  spawnCreep(sim, creep);
  runUntil(sim, () => sim.world.creeps[0].x > 14);
  return sim.world.towers[0].isKnown === true;
}

test.each([
  ["decoy", 4, "grunt", true],
  ["decoy", 3, "grunt", false],
  ["decoy", 3, "spotter", true],
  ["mine", 3, "grunt", false],
  ["mine", 3, "spotter", true],
])("a %s on row %i is detected by a %s on row 5: %s", (tower, row, creep, expected) => {
  expect(isTowerDetected(startWithTowers([tower, 10, row]), creep)).toBe(expected);
});

test("a jammer prevents a spotter from detecting a decoy", () => {
  expect(isTowerDetected(startWithTowers(["decoy", 10, 4], ["jammer", 10, 3]), "spotter")).toBe(false);
});

test("a wave replans once it detects a decoy, and isKnown is reset by the next wave", () => {
  const decoys = createTowers(...[0, 2, 4, 6, 8, 10].map((row) => ["decoy", 10, row]));
  const sim = startFirstWave(createWaveLevel(Array(2).fill([{ creep: "grunt", count: 2 }]), decoys));
  runUntil(sim, () => sim.world.assault.replansDue > 0);
  sim.step();
  expect(sim.ai.waveAgent.search.setup.view.weapons.length).toBeLessThan(decoys.length);
  finishWave(sim);
  expect(sim.world.towers.filter(({ isKnown }) => isKnown)).toEqual([]);
});

const upgradeTower = (sim, isAlternative) => sim.apply({ type: "upgrade", cell: [10, 4], isAlternative });

test.each(TOWER_TYPES.filter((type) => TOWERS[type].topForms))(
  "a %s has a second form at its last upgrade only, for the same gold, and undo takes it back",
  (type) => {
    const sim = startSimulation(createWaveLevel([[{ creep: "grunt" }]]));
    buildTower(sim, type, 10, 4);
    expect([upgradeTower(sim, true), upgradeTower(sim, false)]).toEqual(["noAlternative", null]);
    const before = structuredClone(sim.world);
    expect(upgradeTower(sim, true)).toBeNull();
    const stats = getTowerStats(sim.world.towers[0]);
    expect(stats).not.toEqual(TOWERS[type].levels[2]);
    expect([stats.cost, before.gold - sim.world.gold]).toEqual(Array(2).fill(TOWERS[type].levels[2].cost));
    sim.apply({ type: "undo" });
    expect(sim.world).toEqual(before);
  },
);

test("a level refuses a second form on a tower that has none", () => {
  const towers = [{ type: "wall", cell: [10, 4], level: 3, isAlternative: true }];
  expect(() => createLandLevel({ towers })).toThrow(
    "towers[0].isAlternative: a wall of level 3 has only one form",
  );
});
