import { expect, test } from "vitest";
import { createEventEffects, createSightingEffect } from "../../src/render/field/effects/effects.ts";
import { collectVisibleLegs } from "../../src/render/field/routes/route-legs.ts";
import { MAX_ARCS } from "../../src/sim/content/towers.ts";
import { createLandLevel, runTicks, runUntil, spawnCreep, startSimulation } from "../fixtures/games.ts";

const STRAIGHT_LINES = [5, 10, 15].map((column) => [[column + 0.5, 5.5]]);

/** Runs `creeps` down a straight lane past `tower`, and returns the effects of the first event of `eventType`. */
function captureFirstEffects(eventType, tower, creeps, life = 1000) {
  const sim = startSimulation(createLandLevel({ towers: [{ cell: [8, 4], ...tower }] }, STRAIGHT_LINES));
  let effects;
  sim.listener = (event) => event.type === eventType && (effects ??= createEventEffects(event, sim));
  for (const type of creeps) spawnCreep(sim, type, life);
  runUntil(sim, () => effects);
  return effects;
}

test.each([
  ["cannon", "landed", "blast", "shrapnel"],
  ["venom", "landed", "sparks", "cloud"],
  ["frost", "fired", "ring", "hail"],
])("the two top forms of the %s have different effect shapes", (type, eventType, ...shapes) => {
  const getEffectShape = (form) =>
    captureFirstEffects(eventType, { type, level: 3, ...form }, ["grunt"])[0].shape;
  expect([getEffectShape({}), getEffectShape({ isAlternative: true })]).toEqual(shapes);
});

test.each([3, 20])("a coil draws an arc to each of %i creeps, up to MAX_ARCS", (count) => {
  const [{ shape, targets }] = captureFirstEffects("fired", { type: "coil" }, Array(count).fill("brute"));
  expect([shape, targets.length]).toEqual(["arcs", Math.min(count, MAX_ARCS)]);
});

test.each([
  ["queen", true],
  ["brute", false],
])("whether the death of a %s sends a shockwave: %s", (type, hasShockwave) => {
  const shapes = captureFirstEffects("died", { type: "gun" }, [type], 1).map(({ shape }) => shape);
  expect(shapes.includes("shockwave")).toBe(hasShockwave);
});

test.each([
  ["spotter", 1],
  ["grunt", 0],
])("a decoy that a %s detects shows %i lines of sight", (type, lineCount) => {
  const sim = startSimulation(createLandLevel({ towers: [{ type: "decoy", cell: [8, 4] }] }, STRAIGHT_LINES));
  const [decoy] = sim.world.towers;
  spawnCreep(sim, type);
  runUntil(sim, () => decoy.isKnown);
  expect(createSightingEffect(decoy, sim).targets).toHaveLength(lineCount);
});

test("each leg that creeps share is drawn once, from the rearmost creep to the goal", () => {
  const sim = startSimulation(createLandLevel({}, STRAIGHT_LINES));
  for (let creep = 0; creep < 20; creep++) {
    spawnCreep(sim);
    runTicks(sim, 20);
  }
  const legs = collectVisibleLegs(sim.navigators, sim.world.creeps).map(({ from, to }) => [from[0], to[0]]);
  expect(legs.sort((a, b) => a[0] - b[0])).toEqual([
    [sim.world.creeps.at(-1).x, 5.5],
    [5.5, 10.5],
    [10.5, 15.5],
    [15.5, 20.5],
  ]);
});
