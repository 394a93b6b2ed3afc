import { expect, test } from "vitest";
import { GAME_FORMAT, parseGame } from "../../src/formats/saves/game-file.ts";
import { Match } from "../../src/match/loop/match.ts";
import { computeRefund } from "../../src/sim/building/building.ts";
import { buildTower, createLandLevel, runUntil, startSimulation } from "../fixtures/games.ts";

const WAVE = { groups: [{ creep: "grunt", toughness: 0.1 }] };
const createLevel = (rushMarkup) => createLandLevel({ gold: 2000, waves: [WAVE, WAVE, WAVE], rushMarkup });

/** Builds a gun in each of `columns` on row 0, and returns the prices paid. */
const buyGuns = (sim, columns) =>
  columns.map((column) => {
    const goldBefore = sim.world.gold;
    expect(buildTower(sim, "gun", column, 0)).toBeNull();
    return goldBefore - sim.world.gold;
  });

test("each purchase in a wave raises the next price, up to three times the list price, until the wave ends", () => {
  const sim = startSimulation(createLevel(0.5));
  expect(buyGuns(sim, [2, 3])).toEqual([50, 50]);
  sim.apply({ type: "startWave" });
  expect(buyGuns(sim, [4, 5, 6, 7, 8, 9])).toEqual([50, 75, 100, 125, 150, 150]);
  runUntil(sim, () => !sim.world.waveRunning);
  expect(buyGuns(sim, [10, 11])).toEqual([50, 50]);
});

test("calling the next wave early ends the rush", () => {
  const sim = startSimulation(createLevel(0.5));
  sim.apply({ type: "startWave" });
  buyGuns(sim, [4, 5]);
  runUntil(sim, () => sim.apply({ type: "startWave" }) === null);
  expect(buyGuns(sim, [6, 7])).toEqual([50, 75]);
});

test("an upgrade is marked up too, the markup is never refunded, and gold must cover it", () => {
  const sim = startSimulation(createLevel(1));
  sim.apply({ type: "startWave" });
  buyGuns(sim, [4]);
  sim.world.gold = 109;
  expect(sim.apply({ type: "upgrade", cell: [4, 0] })).toBe("gold");
  sim.world.gold = 110;
  expect(sim.apply({ type: "upgrade", cell: [4, 0] })).toBeNull();
  expect([sim.world.gold, computeRefund(sim.world, sim.world.towers[0])]).toEqual([0, 74]);
  sim.world.gold = 149;
  expect(buildTower(sim, "gun", 5, 0)).toBe("gold");
});

test("a level without a markup keeps list prices, and its world gains no field", () => {
  const sim = startSimulation(createLevel(undefined));
  sim.apply({ type: "startWave" });
  expect(buyGuns(sim, [4, 5, 6])).toEqual([50, 50, 50]);
  expect(sim.world).not.toHaveProperty("rushCount");
});

test("saving and loading in mid-wave does not end the rush", () => {
  const match = new Match(createLevel(0.5), 1);
  match.issue({ type: "startWave" });
  match.issue({ type: "build", tower: "gun", cell: [4, 0] });
  const saved = { format: GAME_FORMAT, version: 1, origin: null, savedAtMs: 0 };
  const { replay, world } = parseGame(
    JSON.parse(JSON.stringify({ ...saved, replay: match.toReplay(), world: match.world })),
  );
  expect(buyGuns(Match.resume(replay, world).sim, [5])).toEqual([75]);
});
