import { expect, test } from "vitest";
import { createGenomeFile } from "../../../src/formats/sea/genome-file.ts";
import { Forecast } from "../../../src/ai/forecast/forecast.ts";
import { TRAINED_GENOMES } from "../../../src/planners/sea/create.ts";
import { createGammaSettings, createPaperSettings } from "../../../src/planners/sea/gamma-settings.ts";
import { hashWorld } from "../../../src/sim/world/hash.ts";
import { getSea } from "../../../src/sim/navigation/sea/sea.ts";
import { computeWeaponZones } from "../../../src/ai/agents/sea/sea-table.ts";
import { createStraitLevel } from "../../fixtures/coast.ts";
import {
  buildTower,
  runTicks,
  runUntil,
  loadShippedLevel,
  spawnCreep,
  startSimulation,
} from "../../fixtures/games.ts";

const getChannel = (sim, ship) =>
  ship.route.some((cell) => sim.navigators[0].getWaypointPosition(cell)[1] > 7) ? "south" : "north";

function guardNorthChannel(sim) {
  buildTower(sim, "gun", 10, 0);
  buildTower(sim, "gun", 10, 4);
}

test("a ship takes the other channel within three ticks of guns being built, and arrives undamaged", () => {
  const sim = startSimulation(createStraitLevel());
  const ship = spawnCreep(sim, "skiff");
  runTicks(sim, 30);
  expect(getChannel(sim, ship)).toBe("north");
  guardNorthChannel(sim);
  runTicks(sim, 3);
  expect(getChannel(sim, ship)).toBe("south");
  runUntil(sim, () => sim.world.creeps.length === 0);
  expect(ship.life).toBe(100);
});

test("a small quota only delays a ship's route, and no tick greatly exceeds it", () => {
  const sim = startSimulation(createStraitLevel());
  sim.apply({ type: "setQuota", quota: 1000 });
  guardNorthChannel(sim);
  const ship = spawnCreep(sim, "ironclad");
  const work = runTicks(sim, 60);
  expect(getChannel(sim, ship)).toBe("south");
  expect(work.filter((spent) => spent > 0).length).toBeGreaterThan(5);
  expect(Math.max(...work)).toBeLessThan(2500);
  expect(runTicks(sim, 60)).toEqual(Array(60).fill(0));
});

test("a ship does not oscillate between two equal channels, though boats keep it replanning", () => {
  const towers = [0, 11].map((row) => ({ type: "harbour", cell: [10, row] }));
  const sim = startSimulation(createStraitLevel({ towers }, { start: [0.5, 6], goal: [20.5, 6] }));
  const ship = spawnCreep(sim, "ironclad", 1e6);
  const channels = [];
  runUntil(
    sim,
    () => ship.x > 8,
    () => channels.at(-1) !== getChannel(sim, ship) && channels.push(getChannel(sim, ship)),
  );
  expect(channels.length).toBeLessThanOrEqual(2);
  expect(sim.ai.planning.totals.expansions).toBeGreaterThan(500);
});

test("a ship passes astern of a boat, whichever way the boat faces", () => {
  const terrain = [".".repeat(21), ...Array(13).fill("~".repeat(21))];
  const getPassingSide = (headingY) => {
    const sim = startSimulation(
      createStraitLevel(
        { terrain, towers: [{ type: "harbour", cell: [18, 0] }] },
        { start: [0.5, 9], goal: [20.5, 9] },
      ),
    );
    Object.assign(sim.world.towers[0].boat, { x: 10, y: 9, headingX: 0, headingY });
    const { upcomingCreeps, sim: then } = new Forecast(sim.level, sim.world, null).advance(1e6);
    const rows = upcomingCreeps[0].route.map((cell) => then.navigators[0].getWaypointPosition(cell)[1] - 9);
    return Math.sign(rows.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0]);
  };
  expect([getPassingSide(1), getPassingSide(-1)]).toEqual([-1, 1]);
});

test("zones keep the genome's shape and scale with a weapon's range, and a level may supply the genome", () => {
  const level = createStraitLevel();
  computeWeaponZones(level, 3).forEach((zone, arc) =>
    expect(zone).toBeCloseTo(1.5 * computeWeaponZones(level, 2)[arc]),
  );
  expect(computeWeaponZones(level, 2)[8]).toBeLessThan(computeWeaponZones(level, 2)[0]);
  const genes = { ...TRAINED_GENOMES.paper, zones: Array(16).fill(4) };
  const customLevel = createStraitLevel({
    genome: { format: "siegestrain-genome", version: 1, preset: "paper", genes },
  });
  expect(new Set(computeWeaponZones(customLevel, 2))).toEqual(
    new Set([Math.max(...computeWeaponZones(level, 2))]),
  );
});

test("ships search by a paper genome's own genes, unless its file is from the first release", () => {
  const genes = { ...TRAINED_GENOMES.paper, heuristic: "manhattan", multiplier: 2 };
  const { planner, ...firstReleaseGenome } = createGenomeFile("paper", genes);
  const getShipTactics = (genome, tuning = {}) => {
    const sim = startSimulation(createStraitLevel({ genome }));
    sim.apply({ type: "setTuning", tuning });
    const ship = spawnCreep(sim, "skiff");
    runTicks(sim, 3);
    return sim.ai.planning.getAgent(ship).planner.settings;
  };
  const { chart } = getSea(createStraitLevel());
  expect(getShipTactics({ ...firstReleaseGenome, planner })).toEqual(createPaperSettings(chart, genes));
  expect(getShipTactics(firstReleaseGenome)).toEqual(
    createGammaSettings({ ...TRAINED_GENOMES.gamma, ...genes }),
  );
  expect(getShipTactics(firstReleaseGenome, { sea: "paper" })).toEqual(
    createPaperSettings(chart, TRAINED_GENOMES.paper),
  );
});

test("the forecast shows the route that ships then take, and changes nothing", () => {
  const sim = startSimulation(createStraitLevel({ towers: [{ type: "gun", cell: [10, 0] }] }));
  const ship = spawnCreep(sim, "skiff");
  runTicks(sim, 5);
  const command = { type: "build", tower: "beam", cell: [10, 4] };
  const before = hashWorld(sim.world);
  const forecast = new Forecast(sim.level, sim.world, command).advance(1e6);
  expect(hashWorld(sim.world)).toBe(before);
  expect(getChannel(sim, ship)).toBe("north");
  expect(forecast.creeps.map((creep) => getChannel(sim, creep))).toEqual(["south", "south", "south"]);
  sim.apply(command);
  runTicks(sim, 1);
  expect(ship.route).toEqual(forecast.creeps[0].route);
});

test("ships and creeps share one quota, and neither starves the other", () => {
  const sim = startSimulation({ ...loadShippedLevel("two-fronts"), waves: [], crowd: 200 });
  runTicks(sim, 200);
  sim.apply({ type: "setQuota", quota: 10_000 });
  buildTower(sim, "gun", 16, 8);
  const before = { ...sim.ai.planning.totals };
  const work = runTicks(sim, 60);
  expect(work.reduce((sum, spent) => sum + spent)).toBeLessThan(61 * 10_000);
  expect(sim.ai.planning.totals.expansions).toBeGreaterThan(before.expansions);
  expect(sim.ai.planning.totals.generations).toBeGreaterThan(before.generations);
});
