import { describe, expect, test } from "vitest";
import { GAME_FORMAT, parseGame } from "../../../src/formats/saves/game-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { WaveForecast } from "../../../src/ai/forecast/wave-forecast.ts";
import { CREEP_TYPES, CREEPS, HARMS } from "../../../src/sim/content/creeps.ts";
import { getCreepRow, getTraitCostFactor, TOP_RANK } from "../../../src/sim/content/traits.ts";
import { getLivingTraits, getPendingTraits } from "../../../src/sim/waves/traits.ts";
import { runUntil, startSimulation } from "../../fixtures/games.ts";
import {
  finishWave,
  sumSquadScores,
  SMALL_QUOTA,
  createTowers,
  createWaveLevel,
} from "../../fixtures/waves.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const GRUNTS = [{ creep: "grunt", count: 6, spacingSeconds: 0.8, toughness: 0.8 }];
/** A row of towers that no route can keep out of range of. */
const createTowerColumn = (type, column = 11, level = 2) =>
  createTowers(...[0, 2, 4, 6, 8, 10].map((row) => [type, column, row, level]));

function startGame(towers, { waves = Array(5).fill(GRUNTS), traitPurse = 3 } = {}) {
  const sim = startSimulation(createWaveLevel(waves, towers, { traitPurse }));
  sim.apply({ type: "setQuota", quota: SMALL_QUOTA });
  return sim;
}

function openWave(sim) {
  sim.apply({ type: "startWave" });
  runUntil(sim, () => !sim.world.assault.isMustering);
}

function playWave(sim) {
  const { lives } = sim.world;
  sim.apply({ type: "startWave" });
  finishWave(sim);
  return lives - sim.world.lives;
}

/** As if a trait had been bred already. */
function addTraitStrain(sim, trait) {
  const genes = { lane: 0, line: 0, route: [], timing: Array(5).fill(null) };
  sim.world.strains = [{ ...genes, id: sim.world.nextId++, look: 0, bornWave: 0, infectability: 50, trait }];
  return sim;
}

const getDeathCauses = ({ world }) =>
  world.assault.deaths?.filter(({ strain }) => strain.trait).map(({ cause }) => cause);

test("each trait rank resists more of one harm, and costs more speed or life", () => {
  for (const type of CREEP_TYPES) {
    for (const harm of HARMS) {
      let [previousStats, previousWorth] = [CREEPS[type], CREEPS[type].cellsPerSecond];
      for (let rank = 1; rank <= TOP_RANK; rank++) {
        const row = getCreepRow({ type, trait: { harm, rank } });
        const worth = row.cellsPerSecond * getTraitCostFactor("life", { harm, rank });
        expect(worth).toBeLessThan(previousWorth);
        expect({ ...row.takes, [harm]: 0 }).toEqual({ ...previousStats.takes, [harm]: 0 });
        expect(row.takes[harm] < previousStats.takes[harm] || previousStats.takes[harm] === 0).toBe(true);
        [previousStats, previousWorth] = [row, worth];
      }
    }
  }
});

test.each([
  ["gun", "pierce"],
  ["cannon", "blast"],
  ["venom", "poison"],
  ["beam", "beam"],
])("a defence of %s towers breeds armour against %s, one rank per wave", (tower, harm) => {
  const sim = startGame([...createTowerColumn(tower), ...createTowerColumn(tower, 14)]);
  const bred = [1, 2, 3].map(() => (playWave(sim), getLivingTraits(sim.world)));
  expect(bred).toEqual([1, 2, 3].map((rank) => [{ harm, rank }]));
});

test("a defence that holds the first wave is beaten by the fourth, but not without traits", () => {
  const [withTraits, withoutTraits] = [3, 0].map((traitPurse) => {
    const sim = startGame(
      [...createTowerColumn("gun", 8), ...createTowerColumn("gun"), ...createTowerColumn("gun", 14)],
      { traitPurse },
    );
    return [1, 2, 3, 4].map(() => playWave(sim));
  });
  expect([withTraits[0], withTraits[3] > 0, withoutTraits]).toEqual([0, true, [0, 0, 0, 0]]);
});

test("ranks never add up to more than the purse", () => {
  const sim = startGame([...createTowerColumn("gun"), ...createTowerColumn("cannon", 14)], { traitPurse: 2 });
  const spent = [1, 2, 3, 4].map(
    () => (playWave(sim), getLivingTraits(sim.world).reduce((sum, { rank }) => sum + rank, 0)),
  );
  expect(Math.max(...spent)).toBe(2);
});

test("armour against a harm that the towers no longer do goes unused, and is outbred", () => {
  const sim = addTraitStrain(startGame(createTowerColumn("cannon")), { harm: "pierce", rank: 3 });
  playWave(sim);
  expect(sim.world.assault.squads.filter(({ trait }) => trait)).toEqual([]);
  expect([getDeathCauses(sim), getLivingTraits(sim.world)]).toEqual([
    ["outbred"],
    [{ harm: "blast", rank: 1 }],
  ]);
});

test("the forecast shows the traits that the wave then has, and building in mid-wave changes none", () => {
  const sim = startGame(createTowerColumn("gun"));
  playWave(sim);
  const forecast = new WaveForecast(sim.level, sim.world, null).advance(Infinity);
  const getSquadTraits = ({ world }) => world.assault.squads.map(({ trait }) => trait);
  openWave(sim);
  expect(sim.apply({ type: "build", tower: "cannon", cell: [8, 4] })).toBeNull();
  finishWave(sim);
  expect(getSquadTraits(sim)).toEqual(getSquadTraits(forecast.sim));
  expect(getSquadTraits(sim)).toContainEqual({ harm: "pierce", rank: 1 });
});

test("a wave called early gets the pending traits", () => {
  const sim = startGame(createTowerColumn("gun"));
  openWave(sim);
  runUntil(sim, () => sim.world.arrivals.length === 0);
  expect(getPendingTraits(sim.world).map(({ trait }) => trait)).toEqual([{ harm: "pierce", rank: 1 }]);
  expect(sim.apply({ type: "startWave" })).toBeNull();
  finishWave(sim);
  expect(sim.world.assault.squads.at(-1).trait).toEqual({ harm: "pierce", rank: 1 });
});

test("a wave ends even if there is no work to breed with", () => {
  const sim = startGame(createTowerColumn("gun"));
  sim.apply({ type: "setQuota", quota: 0 });
  playWave(sim);
  expect([sim.world.waveRunning, getLivingTraits(sim.world)]).toEqual([false, []]);
});

test("a game saved at any tick of an armoured wave parses without loss", () => {
  const match = new Match(
    createWaveLevel(Array(3).fill(GRUNTS), [...createTowerColumn("gun"), ...createTowers(["cure", 8, 4])], {
      traitPurse: 3,
    }),
    1,
  );
  match.issue({ type: "setQuota", quota: SMALL_QUOTA });
  let armouredCount = 0;
  repeatWhile(
    () => match.world.outcome === "unfinished",
    () => {
      if (!match.world.waveRunning) match.issue({ type: "startWave" });
      for (let tick = 0; tick < 140; tick++) match.tick();
      const { world } = match;
      const file = {
        format: GAME_FORMAT,
        version: 1,
        origin: null,
        savedAtMs: 0,
        replay: match.toReplay(),
        world,
      };
      expect(parseGame(JSON.parse(JSON.stringify(file))).world).toEqual(world);
      armouredCount += world.creeps.filter(({ trait }) => trait).length;
    },
  );
  expect(armouredCount).toBeGreaterThan(0);
});

describe("a rollout agrees with the rules", () => {
  function expectAgreement(sim) {
    openWave(sim);
    const { lives, score } = sim.ai.waveAgent.search.best;
    expect(sim.world.assault.squads.some(({ trait }) => trait)).toBe(true);
    expect(finishWave(sim)).toBe(lives);
    expect(Math.abs(sumSquadScores(sim) - score)).toBeLessThan(0.02 * score);
  }

  test.each([
    ["gun", "pierce"],
    ["cannon", "blast"],
    ["venom", "poison"],
    ["coil", "beam"],
  ])("on armour against %s towers", (tower, harm) => {
    expectAgreement(addTraitStrain(startGame(createTowerColumn(tower)), { harm, rank: 2 }));
  });

  test("on a slow cure", () => {
    const sim = addTraitStrain(
      startGame([
        ...createTowerColumn("gun", 11),
        ...createTowerColumn("cure", 14, 1),
        ...createTowerColumn("gun", 17),
      ]),
      {
        harm: "pierce",
        rank: 3,
      },
    );
    expectAgreement(sim);
    expect(sim.world.assault.squads.some(({ curedCount }) => curedCount > 0)).toBe(true);
  });

  test("on a queen's death", () => {
    const waves = [
      [
        { creep: "queen", toughness: 0.01 },
        { ...GRUNTS[0], delaySeconds: 1, toughness: 2 },
      ],
    ];
    const sim = addTraitStrain(
      startGame([...createTowerColumn("gun", 5, 1), ...createTowerColumn("gun", 14)], { waves }),
      {
        harm: "pierce",
        rank: 3,
      },
    );
    expectAgreement(sim);
    expect(getDeathCauses(sim)).toEqual(["queen"]);
  });
});

test("cured creeps lose their armour and keep its cost, and curing half of the hosts ends the strain and its heir", () => {
  const sim = addTraitStrain(startGame(createTowerColumn("gun", 14)), { harm: "pierce", rank: 2 });
  openWave(sim);
  runUntil(sim, () => getPendingTraits(sim.world));
  expect(getPendingTraits(sim.world).map(({ trait }) => trait.rank)).toEqual([3]);
  for (const { cell } of createTowerColumn("cure", 8)) sim.apply({ type: "build", tower: "cure", cell });
  runUntil(sim, () => sim.world.creeps.some(({ isCured }) => isCured));
  const { takes, cellsPerSecond } = getCreepRow(sim.world.creeps.find(({ isCured }) => isCured));
  expect([takes, cellsPerSecond < CREEPS.grunt.cellsPerSecond]).toEqual([CREEPS.grunt.takes, true]);
  finishWave(sim);
  expect([getDeathCauses(sim), getLivingTraits(sim.world)]).toEqual([["cured"], []]);
});

test("a queen's death ends her strain and strips all its hosts, but a queen who gets through keeps it", () => {
  const [dead, alive] = [0.01, 10].map((toughness) => {
    const waves = [
      [
        { creep: "queen", toughness },
        { ...GRUNTS[0], toughness: 2 },
      ],
    ];
    const sim = addTraitStrain(
      startGame([...createTowerColumn("gun"), ...createTowerColumn("gun", 14)], { waves }),
      {
        harm: "pierce",
        rank: 3,
      },
    );
    let curedCount = 0;
    sim.listener = ({ type }) => (curedCount += Number(type === "cured"));
    playWave(sim);
    return [curedCount > 0, getLivingTraits(sim.world).length];
  });
  expect([dead, alive]).toEqual([
    [true, 0],
    [false, 1],
  ]);
});
