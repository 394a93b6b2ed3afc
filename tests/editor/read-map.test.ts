import { expect, test } from "vitest";
import { readMap } from "../../src/editor/read-map.ts";
import {
  toFileBytes,
  importTestFile,
  createObjectLayer,
  createPolyline,
  createTmj,
} from "../fixtures/tiled-maps.ts";

const createMap = (...points) => createTmj([createObjectLayer("path", createPolyline(points))]);
const { level } = importTestFile(createMap([0, 3.5], [20, 3.5]));
const previous = { ...level, waves: level.waves.slice(0, 1), wavePlanner: "viral" };

function readOverDraft(map, keep) {
  const fallback = { keep: { waves: false }, wavePlanner: "off" };
  const reading = readMap("map.tmj", new Map([["map.tmj", toFileBytes(map)]]), { previous, keep, fallback });
  return [reading.imported.level.waves.length, reading.imported.level.wavePlanner];
}

test("a map with the file name of a draft's source takes the draft's waves only if it is the same map, or on request", () => {
  const [edited, different] = [createMap([0, 3.5], [9, 8.5], [20, 5.5]), createMap([0, 9.5], [20, 9.5])];
  expect([
    readOverDraft(edited),
    readOverDraft(different),
    readOverDraft(different, { waves: true }),
  ]).toEqual([
    [1, "viral"],
    [8, "off"],
    [1, "off"],
  ]);
});
