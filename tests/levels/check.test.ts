import { expect, test } from "vitest";
import { findLevelWarnings } from "../../src/levels/check.ts";
import { createLandLevel, createWaypointGrid } from "../fixtures/games.ts";
import { SHIPPED_LEVELS } from "../fixtures/shipped-levels.ts";

const getWarningMessages = (level) => findLevelWarnings(level).map(({ message }) => message);
const waves = [{ groups: [{ creep: "grunt" }] }];

test("lines of one waypoint, or of waypoints close together, give a warning that dodging gains nothing", () => {
  for (const rows of [[5], [4.95, 5, 5.05]])
    expect(getWarningMessages(createLandLevel({}, createWaypointGrid([5, 10, 15], rows)))).toEqual([
      expect.stringContaining("almost nothing to gain: "),
    ]);
  expect(getWarningMessages(createLandLevel())).toEqual([]);
});

test("a lane that towers can narrow to one gap gives a warning, unless two routes are paved", () => {
  expect(getWarningMessages(createLandLevel({ waves }))).toEqual([
    expect.stringContaining("pave two separate ways"),
  ]);
  const terrain = Array.from({ length: 11 }, (_, row) => (row === 1 || row === 9 ? "=" : ".").repeat(21));
  expect(getWarningMessages(createLandLevel({ waves, terrain }))).toEqual([]);
});

test("a lane with no building ground, or with no wave, gives a warning", () => {
  const [lane] = createLandLevel().lanes;
  const level = createLandLevel({
    waves,
    terrain: Array(11).fill("=".repeat(21)),
    lanes: [lane, { ...lane, id: "b" }],
  });
  expect(findLevelWarnings(level)).toMatchObject([
    { lane: 0, message: expect.stringContaining("no building ground") },
    { lane: 1, message: "no wave uses it" },
    { lane: 1, message: expect.stringContaining("no building ground") },
  ]);
});

test("no shipped level gets a warning", () => {
  expect(
    [...SHIPPED_LEVELS].flatMap(([id, level]) =>
      getWarningMessages(level).map((message) => `${id}: ${message}`),
    ),
  ).toEqual([]);
});
