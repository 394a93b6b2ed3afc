import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseLevel } from "../../src/formats/level/file.ts";
import { buildWaypointLines } from "../../src/levels/road-lines.ts";

const FIELD = { width: 20, height: 12, roadWidth: 3 };
const parsePath = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const STRAIGHT = parsePath("0,5.5 20,5.5");

test("lines lie across a straight road, as wide as it is", () => {
  const lines = buildWaypointLines(STRAIGHT, FIELD);
  expect(lines).toHaveLength(7);
  expect(lines[0]).toEqual(parsePath("2.5,4.3 2.5,5.5 2.5,6.7"));
});

test("a bend gets a line from its inside to its outside", () => {
  expect(buildWaypointLines(parsePath("0,3 10,3 10,12"), FIELD)).toContainEqual(
    parsePath("11.2,1.8 10,3 8.8,4.2"),
  );
});

test("lines span a painted road, but do not run down a side road", () => {
  const isRoad = ([x, y]) => (y >= 4 && y < 9) || x === 10;
  const lines = buildWaypointLines(STRAIGHT, { ...FIELD, isRoad });
  expect([lines[0][0][1], lines[0].at(-1)[1]]).toEqual([4.3, 8.7]);
  const atJunction = lines.find(([[x]]) => x === 10);
  expect(atJunction.at(-1)[1] - atJunction[0][1]).toBeLessThan(6);
});

test("lines stop at rock and at the field's edge", () => {
  const lines = buildWaypointLines(parsePath("0,1 20,1"), {
    ...FIELD,
    roadWidth: 7,
    isWalkable: ([, y]) => y < 3,
  });
  expect(new Set(lines.flatMap((line) => [line[0][1], line.at(-1)[1]]))).toEqual(new Set([0.3, 2.7]));
});

test("lines on the two sides of a hairpin do not cross its centre", () => {
  const lines = buildWaypointLines(parsePath("0,5 15,5 15,7 0,7"), { ...FIELD, roadWidth: 5 });
  const getRows = (selectedLines) => selectedLines.flat().map(([, y]) => y);
  expect(Math.max(...getRows(lines.slice(0, 5)))).toBe(6);
  expect(Math.min(...getRows(lines.slice(-5)))).toBe(6);
});

test("a path that crosses itself keeps its full width there", () => {
  const lines = buildWaypointLines(parsePath("0,6 15,6 15,2 7.6,2 7.6,12"), FIELD);
  expect(lines).toContainEqual(parsePath("7.5,4.8 7.5,6 7.5,7.2"));
});

test("a path of no length has no lines", () => {
  for (const path of [[], parsePath("3,3"), parsePath("3,3 3,3")])
    expect(buildWaypointLines(path, FIELD)).toEqual([]);
});

test("any path, on or off the field, gives a lane within the limits", async () => {
  const coordinate = fc.integer({ min: -50, max: 250 }).map((tenths) => tenths / 10);
  const paths = fc.array(fc.tuple(coordinate, coordinate), { maxLength: 150, size: "max" });
  await fc.assert(
    fc.property(paths, fc.integer({ min: 1, max: 30 }), (innerPoints, roadWidth) => {
      const [start, goal] = STRAIGHT;
      const lines = buildWaypointLines([start, ...innerPoints, goal], { ...FIELD, roadWidth });
      const level = parseLevel({
        version: 1,
        name: "x",
        width: 20,
        height: 12,
        lanes: [{ start, goal, lines }],
      });
      expect(level.lanes[0].lines.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 60 },
  );
});
