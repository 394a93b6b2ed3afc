// A rollout reimplements the rules, for speed. These tests compare it with the real rules.
import { describe, expect, test } from "vitest";
import { CREEPS, CREEP_TYPES_BY_LANE_KIND } from "../../src/sim/content/creeps.ts";
import { TARGETINGS, TOWER_TYPES, TOWERS } from "../../src/sim/content/towers.ts";
import { createStraitLevel, STRAIT } from "../fixtures/coast.ts";
import { buildTower, createLandLevel, runTicks, startSimulation } from "../fixtures/games.ts";
import {
  finishWave,
  LIVES,
  MIXED_DEFENCE,
  MIXED_WAVE,
  startFirstWave,
  sumSquadScores,
  createTowers,
  createWaveLevel,
} from "../fixtures/waves.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

/** What the opening plan's rollout promised, and what the wave then did. */
function predictAndPlay(sim) {
  const { lives, score } = sim.ai.waveAgent.search.best;
  return [
    { lives, score },
    { lives: finishWave(sim), score: sumSquadScores(sim) },
  ];
}

/**
 * Beam damage is batched over a few ticks, and rounding can move a shot by a tick, so scores agree only within
 * `tolerance`.
 */
function expectAgreement([predicted, actual], tolerance = 0.02) {
  expect(actual.lives).toBe(predicted.lives);
  expect(Math.abs(actual.score - predicted.score)).toBeLessThanOrEqual(tolerance * predicted.score);
}

const isVisibleFixedTower = (type) =>
  !TOWERS[type].isBuried && !TOWERS[type].isDecoy && !TOWERS[type].launchesBoat;
/** A row of towers that no route can keep out of range of, with three guns so that frost and jammers matter. */
const createTowerRow = (type) =>
  createTowers(
    ["gun", 12, 2],
    ["gun", 12, 6],
    ["gun", 12, 10],
    ...[0, 2, 4, 6, 8, 10].map((row) => [type, 11, row, 2]),
  );

describe.each(TOWER_TYPES.filter(isVisibleFixedTower))("against %s towers", (tower) => {
  test.each(CREEP_TYPES_BY_LANE_KIND.land)(
    "a rollout agrees with the rules on a small wave of %s",
    (creep) => {
      const groups = [
        { creep, count: 4, spacingSeconds: 0.8, toughness: 70 / CREEPS[creep].life },
        { creep: "grunt", count: 2, delaySeconds: 1 },
      ];
      const sim = startFirstWave(createWaveLevel([groups], createTowerRow(tower)), 1, 500);
      const outcome = predictAndPlay(sim);
      expectAgreement(outcome);
      // The towers must have dealt damage, or the comparison is trivial.
      expect(outcome[1].score).toBeLessThan(1.09999 * (4 * CREEPS[creep].livesTaken + 2));
    },
  );
});

test.each(TOWER_TYPES.filter((type) => TOWERS[type].topForms))(
  "a rollout agrees with the rules on the second top form of a %s",
  (type) => {
    const towers = createTowerRow(type).map((tower, index) =>
      index % 3 === 1 && index > 1 ? { ...tower, level: 3, isAlternative: true } : tower,
    );
    expectAgreement(predictAndPlay(startFirstWave(createWaveLevel([MIXED_WAVE], towers), 1, 500)));
  },
);

test.each(TARGETINGS)("a rollout agrees with the rules when towers target the %s", (targeting) => {
  const level = createWaveLevel([MIXED_WAVE], MIXED_DEFENCE);
  const sim = startSimulation(level);
  for (const { cell } of level.towers) sim.apply({ type: "setTargeting", cell, targeting });
  for (const command of [{ type: "setQuota", quota: 1000 }, { type: "startWave" }]) sim.apply(command);
  repeatWhile(
    () => sim.world.assault.isMustering,
    () => sim.step(),
  );
  expectAgreement(predictAndPlay(sim));
});

test.each([1, 2, 3, 4, 5, 6])(
  "a rollout agrees with the rules on a mid-wave plan, with shots in flight and creeps chilled, poisoned or jammed (seed %i)",
  (seed) => {
    const groups = [...MIXED_WAVE, { creep: "shielded", count: 4, delaySeconds: 5 }];
    const sim = startFirstWave(
      createWaveLevel(
        [groups],
        [...MIXED_DEFENCE, ...createTowers(["venom", 6, 4], ["frost", 5, 8], ["jammer", 8, 8])],
      ),
      seed,
      4000,
    );
    runTicks(sim, 200 + 40 * seed);
    expect(buildTower(sim, "cannon", 15, 4)).toBeNull();
    repeatWhile(
      () => sim.world.assault.replansDue > 0,
      () => sim.step(),
    );
    const { best, currentPlan, setup } = sim.ai.waveAgent.search;
    const takenBefore = setup.view.squads.reduce((sum, { squad }) => sum + squad.livesTaken, 0);
    finishWave(sim);
    const taken = setup.view.squads.reduce(
      (sum, { index }) => sum + sim.world.assault.squads[index].livesTaken,
      0,
    );
    expect([best.lives, currentPlan.lives]).toContain(taken - takenBefore);
  },
);

test("a rollout agrees with the rules when a jammer covers the start, so that creeps enter on the shortest route", () => {
  const towers = createTowers(["jammer", 1, 4, 3], ["gun", 5, 4, 3], ["gun", 5, 6, 3]);
  expectAgreement(
    predictAndPlay(
      startFirstWave(createWaveLevel([[{ creep: "grunt", count: 6, spacingSeconds: 3 }]], towers)),
    ),
  );
});

test("a rollout includes a mine only after it has detonated", () => {
  const mines = createTowers(...[1, 3, 5, 7, 9].map((row) => ["mine", 10, row, 3]));
  const sim = startFirstWave(createWaveLevel([[{ creep: "grunt", count: 6, spacingSeconds: 2.5 }]], mines));
  expect([sim.ai.waveAgent.search.setup.view.weapons, sim.ai.waveAgent.search.best.lives]).toEqual([[], 6]);
  repeatUntil(
    () => sim.world.towers.some((mine) => mine.isKnown),
    () => sim.step(),
  );
  runTicks(sim, 2);
  expect(sim.ai.waveAgent.search.setup.view.weapons.map(({ type }) => type)).toEqual(["mine"]);
  expect(finishWave(sim)).toBeLessThan(6);
});

// Ships and climbers plan their own routes as they go, so a rollout knows those only roughly.
const createChannelLevel = (fields) =>
  createStraitLevel(
    { terrain: STRAIT.map((row, index) => (index > 3 ? ".".repeat(21) : row)), ...fields },
    { start: [0.5, 2.5], goal: [20.5, 2.5] },
  );
const createHillsLevel = (fields) =>
  createLandLevel({
    heights: [
      [0, 0.6, 0.1, 0.5],
      [0.2, 0.4, 0, 0.7],
    ],
    lanes: [{ kind: "heights", start: [0.5, 5.5], goal: [20.5, 5.5] }],
    ...fields,
  });
const SHORE_TOWERS = [
  ["harbour", 8, 4],
  ["harbour", 12, 0],
  ["gun", 10, 4, 3],
];

test.each([
  ["skiff", createChannelLevel, SHORE_TOWERS],
  ["ironclad", createChannelLevel, SHORE_TOWERS],
  ["climber", createHillsLevel, [1, 4, 7, 10].map((row) => ["gun", 10, row])],
])("a rollout predicts the damage to a %s within a third", (creep, createLevel, towers) => {
  const groups = [{ creep, toughness: 100 }];
  const sim = startFirstWave(
    createLevel({ towers: createTowers(...towers), lives: LIVES, wavePlanner: "viral", waves: [{ groups }] }),
    1,
    20_000,
  );
  const maxScore = 1.1 * CREEPS[creep].livesTaken;
  const [predicted, actual] = predictAndPlay(sim).map(({ score }) => maxScore - score);
  expect(actual).toBeGreaterThan(0);
  expect(Math.abs(predicted - actual)).toBeLessThan(actual / 3);
});
