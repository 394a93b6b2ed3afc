import { expect, test } from "vitest";
import { findDraftErrors } from "../../src/editor/diagnostics.ts";
import { listTowerForms } from "../../src/editor/tower-forms.ts";
import { parseDraft } from "../../src/formats/saves/draft-file.ts";
import { ALL_STATS, getTowerStats, TOWER_TYPES } from "../../src/sim/content/towers.ts";
import { readJson } from "../fixtures/games.ts";
import { expectFormatError } from "../fixtures/format-errors.ts";
import { createSessionWithRoad, drawStroke } from "./sessions.ts";

test("the editor lists every form of every tower", () => {
  expect(TOWER_TYPES.flatMap(listTowerForms).map(getTowerStats)).toEqual(ALL_STATS);
});

test("the tower tool places the alternative form only where there is one", () => {
  const session = createSessionWithRoad();
  drawStroke(session, { tool: "tower", tower: "gun", towerLevel: 3, isAlternative: true }, [8.5, 2.5]);
  drawStroke(session, { tower: "wall" }, [9.5, 2.5]);
  drawStroke(session, { tower: "gun", towerLevel: 2 }, [10.5, 2.5]);
  expect(session.level.towers).toEqual([
    { type: "gun", cell: [8, 2], level: 3, isAlternative: true },
    { type: "wall", cell: [9, 2], level: 3 },
    { type: "gun", cell: [10, 2], level: 2 },
  ]);
  expect(findDraftErrors(session.level)).toEqual([]);
});

test("a selected tower changes form, one undo step at a time, and stays selected", () => {
  const session = createSessionWithRoad();
  drawStroke(session, { tool: "tower" }, [8.5, 2.5]);
  drawStroke(session, { tool: "move" }, [8.5, 2.5]);
  const [, second, , rifle] = listTowerForms("gun");
  session.changeSelectedTower(rifle);
  session.changeSelectedTower(second);
  expect(session.level.towers).toEqual([{ ...second, cell: [8, 2] }]);
  session.stepHistory("undo");
  expect(session.level.towers).toEqual([{ ...rifle, cell: [8, 2] }]);
});

test("a draft with a form that does not exist is refused, since it could not be drawn", () => {
  const draft = readJson("tests/samples/draft-v1.json");
  draft.level.towers = [{ type: "wall", cell: [1, 1], level: 3, isAlternative: true }];
  expectFormatError(() => parseDraft(draft), "level.towers[0].isAlternative");
});
