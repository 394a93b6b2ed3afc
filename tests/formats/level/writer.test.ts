import { expect, test } from "vitest";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { formatLevel } from "../../../src/formats/level/writer.ts";
import { SHIPPED_LEVELS } from "../../fixtures/shipped-levels.ts";

test.each([...SHIPPED_LEVELS])("%s round-trips through formatLevel and parseLevel", (_, level) => {
  expect(parseLevel(JSON.parse(formatLevel(level)))).toEqual(level);
});

test("a row of terrain and a line of waypoints each take one text line", () => {
  const level = SHIPPED_LEVELS.get("winding-road");
  const lines = formatLevel(level)
    .split("\n")
    .map((line) => line.trim());
  expect(lines).toContain(`"${level.terrain[0]}",`);
  expect(lines).toContain("[[1.5, 3.5], [3.5, 3.5], [6.5, 3.5]],");
});

test("formatLevel writes an unplayable draft unchanged", () => {
  const draft = { ...SHIPPED_LEVELS.get("winding-road"), name: 'a "b"\n', lanes: [], terrain: [] };
  expect(JSON.parse(formatLevel(draft))).toEqual(draft);
});
