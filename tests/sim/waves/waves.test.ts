import { expect, test } from "vitest";
import { createLandLevel, runTicks, runUntil, startSimulation } from "../../fixtures/games.ts";

const playWave = (sim) => {
  sim.apply({ type: "startWave" });
  runUntil(sim, () => !sim.world.waveRunning || sim.world.outcome === "lost");
};

test("creeps enter when their group says, with their toughness", () => {
  const groups = [
    { creep: "runner", count: 2, delaySeconds: 0.5, spacingSeconds: 1, toughness: 2 },
    { creep: "grunt" },
  ];
  const sim = startSimulation(createLandLevel({ waves: [{ groups }, { groups }] }));
  runTicks(sim, 10);
  expect([sim.apply({ type: "startWave" }), sim.apply({ type: "startWave" })]).toEqual([null, "waveRunning"]);
  const entries = [];
  for (const count of [1, 2, 3]) {
    runUntil(sim, () => sim.world.creeps.length === count);
    entries.push([sim.world.tick - 11, sim.world.creeps.at(-1).life]);
  }
  expect(entries).toEqual([
    [0, 100],
    [30, 110],
    [90, 110],
  ]);
});

test("kills and waves award gold, and surviving the last wave wins", () => {
  const wave = { groups: [{ creep: "grunt", count: 2, toughness: 0.1 }], reward: 30 };
  const sim = startSimulation(
    createLandLevel({ gold: 0, waves: [wave, wave], towers: [{ type: "gun", cell: [8, 4] }] }, []),
  );
  playWave(sim);
  expect(sim.world).toMatchObject({ gold: 40, lives: 20, outcome: "unfinished" });
  playWave(sim);
  expect(sim.world).toMatchObject({ gold: 80, lives: 20, outcome: "won" });
});

test("leaks cost lives, losing the last ends the game, and then nothing moves", () => {
  const sim = startSimulation(
    createLandLevel({
      lives: 5,
      waves: [{ groups: [{ creep: "brute" }] }, { groups: [{ creep: "grunt", count: 2 }] }],
    }),
  );
  playWave(sim);
  expect(sim.world.lives).toBe(2);
  playWave(sim);
  const { tick } = sim.world;
  runTicks(sim, 5);
  expect([sim.world.outcome, sim.world.tick, sim.apply({ type: "startWave" })]).toEqual([
    "lost",
    tick,
    "gameOver",
  ]);
});

test("a sandbox keeps its crowd at the size asked for, and never ends", () => {
  const sim = startSimulation(createLandLevel({ crowd: 30, lives: 1 }));
  const sizes = Array.from({ length: 2400 }, () => (sim.step(), sim.world.creeps.length));
  expect([Math.max(...sizes), sim.world.outcome, sim.world.nextId > 60]).toEqual([30, "unfinished", true]);
  sim.apply({ type: "setCrowd", size: 4 });
  expect(sim.world.creeps).toHaveLength(4);
  expect(sim.apply({ type: "startWave" })).toBe("noWaves");
});

test("a level with waves refuses the sandbox's commands", () => {
  const sim = startSimulation(createLandLevel({ waves: [{ groups: [{ creep: "grunt" }] }] }));
  expect(sim.apply({ type: "setCrowd", size: 4 })).toBe("sandboxOnly");
  expect(sim.apply({ type: "spawn", creep: "grunt", lane: 0, life: 1 })).toBe("sandboxOnly");
});
