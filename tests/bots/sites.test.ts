import { expect, test } from "vitest";
import { MAX_SITES, findBuildSites } from "../../src/bots/sites.ts";
import { createWorld } from "../../src/sim/world/create-world.ts";
import { createLandLevel } from "../fixtures/games.ts";

const waves = [{ groups: [{ creep: "grunt" }] }];

test("on a small field a bot considers every cell", () => {
  const level = createLandLevel({ waves });
  expect(findBuildSites(level, createWorld(level, 1))).toHaveLength(level.width * level.height);
});

test("on the largest field a bot considers a bounded number of sites, on both sides of the whole route", () => {
  const lanes = [{ start: [0.5, 64.5], goal: [127.5, 64.5], lines: [] }];
  const level = createLandLevel({ width: 128, height: 128, lanes, waves });
  const cells = findBuildSites(level, createWorld(level, 1));
  expect(cells).toHaveLength(MAX_SITES);
  expect(cells).toEqual(
    expect.arrayContaining([
      [10, 60],
      [118, 68],
    ]),
  );
});
