import { expect, test } from "vitest";
import { playBot } from "../../src/bots/bots.ts";
import { applyDifficulty, computeStars } from "../../src/levels/campaign/campaign.ts";
import { generateEndlessLevel } from "../../src/levels/endless/endless.ts";
import { Match } from "../../src/match/loop/match.ts";
import { loadShippedLevel } from "../fixtures/games.ts";

const level = loadShippedLevel("open-field");

test("difficulty scales the enemy's life", () => {
  const [easy, normal, hard] = ["easy", "normal", "hard"].map(
    (name) => applyDifficulty(level, name).waves[2].groups[1].toughness,
  );
  expect([easy / normal, hard / normal]).toEqual([expect.closeTo(0.7), expect.closeTo(1.3)]);
});

test("stars follow the lives kept, and a changed budget forfeits them", () => {
  const stars = (lives, commands = [], outcome = "won") =>
    computeStars({ level, commands }, { lives, outcome });
  expect([18, 17, 10, 9].map((lives) => stars(lives))).toEqual([3, 2, 2, 1]);
  expect([
    stars(20, [{ type: "setQuota" }]),
    stars(20, [{ type: "setTuning" }]),
    stars(20, [], "unfinished"),
  ]).toEqual([0, 0, 0]);
});

test("each seed has its own endless map, with a sea or with hills", () => {
  const levels = Array.from({ length: 12 }, (_, seed) => generateEndlessLevel(seed));
  expect(new Set(levels.map(({ terrain }) => terrain.join())).size).toBe(12);
  expect(new Set(levels.map(({ lanes }) => lanes[1].kind))).toEqual(new Set(["sea", "heights"]));
  expect(generateEndlessLevel(3)).toEqual(levels[3]);
});

test("the herder bot survives the first endless waves, and later waves are tougher", () => {
  const match = new Match(generateEndlessLevel(1), 1);
  playBot(match, "herder", 4000);
  expect([match.world.outcome, match.world.wave >= 3]).toEqual(["unfinished", true]);
  const { waves } = match.sim.level;
  expect(waves[30].groups[0].toughness).toBeGreaterThan(20 * waves[0].groups[0].toughness);
});
