import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findDraftErrors } from "../../src/editor/diagnostics.ts";
import { renameLane, reverseLane } from "../../src/editor/lanes.ts";
import { addWave, changeGroup, moveWave, removeGroup } from "../../src/editor/waves.ts";
import { parseLevel } from "../../src/formats/level/file.ts";
import { getGroundAt } from "../../src/sim/world/level.ts";
import { createLandLevel, loadShippedLevel } from "../fixtures/games.ts";
import { createEditorSession, createSessionWithRoad, drawStroke } from "./sessions.ts";

test("a drawn road is paved, bridges water, and has lines across it", () => {
  const session = createEditorSession();
  drawStroke(session, { tool: "water", brushCells: 2 }, [12, 0], [12, 15]);
  const level = parseLevel(drawStroke(session, { tool: "land" }, [-2, 7.2], [9, 7.8], [15, 7.3], [30, 7.6]));
  expect(level.terrain.slice(5, 8)).toEqual([
    "...........~~...........",
    "===========++===========",
    "===========++===========",
  ]);
  const [{ start, goal, lines }] = level.lanes;
  expect([start, goal]).toEqual([
    [0.5, 7.5],
    [23.5, 7.5],
  ]);
  expect(lines.length).toBeGreaterThan(5);
  for (const line of lines) expect(line.map(([, y]) => Math.floor(y))).toEqual([6, 7, 8]);
});

test.each([1, 2, 3, 6])("a winding road %i wide through a forest can be walked", (roadCells) => {
  const session = createEditorSession();
  drawStroke(session, { tool: "forest", paintMode: "fill" }, [1, 1]);
  const path = Array.from({ length: 47 }, (_, index) => [0.5 + index / 2, 7.3 + 5 * Math.sin(index / 5)]);
  expect(parseLevel(drawStroke(session, { tool: "land", roadCells }, ...path)).lanes).toHaveLength(1);
});

test.each(["land", "sea"])(
  "a %s lane of any width and shape is open when drawn through rock",
  async (tool) => {
    const point = fc.tuple(fc.nat(240), fc.nat(150)).map(([x, y]) => [x / 10, y / 10]);
    const checkLaneOpen = (roadCells, path) => {
      const session = createEditorSession();
      drawStroke(session, { tool: "rock", paintMode: "fill" }, [1, 1]);
      const level = drawStroke(session, { tool, roadCells }, ...path);
      fc.pre(level.lanes.length > 0);
      expect(findDraftErrors(level)).toEqual([]);
    };
    const paths = fc.array(point, { minLength: 2, maxLength: 6 });
    await fc.assert(fc.property(fc.integer({ min: 1, max: 4 }), paths, checkLaneOpen), {
      seed: 1,
      numRuns: 200,
    });
  },
);

test("a sea lane digs its own channel, and a second lane shares a goal that it ends beside", () => {
  const session = createEditorSession();
  drawStroke(session, { tool: "sea" }, [0, 2], [22.5, 2.5]);
  const level = parseLevel(drawStroke(session, { tool: "sea" }, [0, 12], [21.8, 2.9]));
  expect(level.lanes.map(({ id, goal }) => [id, ...goal])).toEqual([
    ["sea-1", 22.5, 2.5],
    ["sea-2", 22.5, 2.5],
  ]);
  expect(getGroundAt(level, [10, 2]).name).toBe("water");
});

test("waypoints and lines are added in order, moved and removed", () => {
  const session = createEditorSession(createLandLevel());
  const getRows = (line) => session.level.lanes[0].lines[line].map(([, y]) => y);
  const getColumns = () => session.level.lanes[0].lines.map(([[x]]) => x);
  drawStroke(session, { tool: "waypoint" }, [10.4, 3.4]);
  expect(getRows(1)).toEqual([1.5, 3.5, 5.5, 9.5]);
  drawStroke(session, { tool: "move" }, [10.5, 9.4], [10.5, 40]);
  expect(getRows(1)).toEqual([1.5, 3.5, 5.5, 10.5]);
  drawStroke(session, { tool: "line" }, [8, 3.5], [8, 6.5]);
  expect([getColumns(), getRows(1)]).toEqual([
    [5.5, 8, 10.5, 15.5],
    [3.5, 4.5, 5.5, 6.5],
  ]);
  drawStroke(session, { tool: "move" }, [15.5, 3.5], [17.4, 3.5]);
  drawStroke(session, { tool: "erase" }, [8, 2], [8, 8]);
  drawStroke(session, { tool: "erase" }, [5.5, 3.5]);
  expect(getColumns()).toEqual([10.5, 17.5]);
});

test("a click selects without moving, and what is selected can be nudged and removed", () => {
  const session = createEditorSession(
    createLandLevel({ towers: [8, 9].map((x) => ({ type: "gun", cell: [x, 3] })) }),
  );
  drawStroke(session, { tool: "move" }, [8.2, 3.7], [8.25, 3.7]);
  session.nudgeSelected([1, 0]);
  expect(session.history.undoLabel).toBeNull();
  session.nudgeSelected([0, -1]);
  expect(session.level.towers[0].cell).toEqual([8, 2]);
  session.removeSelected();
  expect(session.level.towers.map(({ cell }) => cell)).toEqual([[9, 3]]);
});

test("waves follow a renamed lane, and a road drawn again takes over a lost lane's waves", () => {
  const session = createSessionWithRoad();
  session.edit("add a wave", addWave);
  session.edit("rename", (level) => reverseLane(renameLane(level, 0, "west"), 0));
  expect(parseLevel(session.level).lanes[0]).toMatchObject({ id: "west", start: [23.5, 7.5] });
  expect(drawStroke(session, { tool: "erase" }, [23.5, 7.5]).lanes).toEqual([]);
  expect(parseLevel(drawStroke(session, { tool: "land" }, [1, 2], [20, 2])).lanes[0].id).toBe("west");
});

test("added waves are tougher, waves can be reordered, and removing the last leaves a sandbox", () => {
  const level = addWave(addWave(createLandLevel({ crowd: 9 })));
  const getToughness = ({ waves }) => waves.map(({ groups }) => groups[0].toughness);
  expect([getToughness(parseLevel(level)), getToughness(moveWave(level, 0, 1))]).toEqual([
    [0.4, 0.52],
    [0.52, 0.4],
  ]);
  expect(parseLevel(removeGroup(removeGroup(level, 0, 0), 0, 0))).toMatchObject({ waves: [], crowd: 24 });
});

test("changing a group's creep or lane keeps the two compatible", () => {
  const level = loadShippedLevel("two-fronts");
  const findLaneId = (kind) => level.lanes.find((lane) => lane.kind === kind).id;
  const withShip = changeGroup(level, 0, 0, { creep: "ironclad" });
  expect(withShip.waves[0].groups[0].lane).toBe(findLaneId("sea"));
  expect(changeGroup(withShip, 0, 0, { lane: findLaneId("land") }).waves[0].groups[0].creep).toBe("grunt");
});
