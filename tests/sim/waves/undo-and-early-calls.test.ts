import { expect, test } from "vitest";
import { encodeReplay, parseReplay } from "../../../src/formats/saves/replay-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { stepCombat } from "../../../src/sim/combat/combat.ts";
import {
  buildTower,
  createLandLevel,
  runTicks,
  runUntil,
  spawnCreep,
  startSimulation,
} from "../../fixtures/games.ts";
import { playToEnd } from "../../fixtures/replays.ts";

const level = createLandLevel({
  gold: 500,
  waves: Array(3).fill({ reward: 30, groups: [{ creep: "grunt", count: 2 }] }),
});
const undoPurchase = (sim) => sim.apply({ type: "undo" });

test("undo takes purchases back one by one for all that they cost, and reopens the legs", () => {
  const sim = startSimulation(level);
  const route = sim.navigators[0].getRouteFromStart();
  buildTower(sim, "gun", 10, 5);
  buildTower(sim, "mine", 12, 5);
  sim.apply({ type: "upgrade", cell: [10, 5] });
  expect([0, 1, 2].map(() => [undoPurchase(sim), sim.world.gold])).toEqual([
    [null, 415],
    [null, 450],
    [null, 500],
  ]);
  expect([undoPurchase(sim), sim.world.towers, sim.navigators[0].getRouteFromStart()]).toEqual([
    "nothingToUndo",
    [],
    route,
  ]);
});

test("a tower that has seen a wave cannot be undone, and sells for 70% of all but its fresh upgrades", () => {
  const sim = startSimulation(level);
  buildTower(sim, "gun", 10, 0);
  sim.apply({ type: "startWave" });
  buildTower(sim, "wall", 12, 0);
  expect(undoPurchase(sim)).toBe("nothingToUndo");
  runUntil(sim, () => !sim.world.waveRunning);
  const { gold } = sim.world;
  sim.apply({ type: "upgrade", cell: [10, 0] });
  sim.apply({ type: "sell", cell: [10, 0] });
  expect([sim.world.gold - gold, undoPurchase(sim)]).toEqual([35, "nothingToUndo"]);
});

test("the next wave can be called once this one is all in, for its reward and a bonus, but not past the last", () => {
  const sim = startSimulation(level);
  const callWave = () => sim.apply({ type: "startWave" });
  expect([callWave(), callWave()]).toEqual([null, "waveRunning"]);
  runTicks(sim, 70);
  expect([callWave(), sim.world.gold, sim.world.creeps.length]).toEqual([null, 535, 2]);
  runTicks(sim, 70);
  callWave();
  runTicks(sim, 70);
  expect(callWave()).toBe("lastWave");
  runUntil(sim, () => sim.world.outcome !== "unfinished");
  expect([sim.world.outcome, sim.world.lives, sim.world.gold]).toEqual(["won", 14, 605]);
});

test.each([
  ["first", 3],
  ["last", 0],
  ["strongest", 1],
  ["nearest", 2],
])("a tower set to %s picks its own target", (targeting, index) => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "gun", cell: [2, 4] }] }));
  const creeps = [1, 1.6, 2.5, 3.5].map((x, creepIndex) =>
    Object.assign(spawnCreep(sim, "grunt", creepIndex === 1 ? 200 : 100), { x }),
  );
  sim.apply({ type: "setTargeting", cell: [2, 4], targeting });
  stepCombat(sim);
  expect(sim.world.shots[0].target).toBe(creeps[index].id);
});

test("a level may offer only some towers", () => {
  const sim = startSimulation(createLandLevel({ tools: ["gun"] }));
  expect([buildTower(sim, "beam", 10, 0), buildTower(sim, "gun", 10, 0)]).toEqual(["notOffered", null]);
});

test("a game that is rewound to a wave's start, even one called early, plays on and replays as one game", () => {
  const first = new Match(level, 1);
  const playWave = (match, tower) => {
    match.issue({ type: "build", tower, cell: [10 + match.world.wave, 4] });
    match.issue({ type: "undo" });
    match.issue({ type: "setTargeting", cell: [11, 4], targeting: "last" });
    match.issue({ type: "startWave" });
    for (let tick = 0; tick < 200; tick++) match.tick();
  };
  for (let wave = 0; wave < 3; wave++) playWave(first, "gun");
  const replay = first.toReplay();
  const { world, command } = replay.checkpoints[1];
  const second = Match.resume(replay, world, command);
  expect([second.world.wave, second.world.creeps.length]).toEqual([1, 2]);
  playWave(second, "cannon");
  expect(playToEnd(parseReplay(JSON.parse(encodeReplay(second.toReplay()))))).toEqual(second.world);
});
