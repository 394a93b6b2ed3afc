import { expect, test } from "vitest";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { Tutorial } from "../../src/ui/tutorial/tutorial.ts";
import { createLandLevel, loadShippedLevel } from "../fixtures/games.ts";
import { repeatUntil, repeatWhile } from "../fixtures/loops.ts";

test("the click that closes a tower's menu builds nothing, and the next one does", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  session.toggleTool("gun");
  const clickAndCountTowers = (cell) => (session.click(cell), session.match.world.towers.length);
  expect(
    [
      [7, 3],
      [7, 3],
      [12, 3],
      [12, 3],
    ].map(clickAndCountTowers),
  ).toEqual([1, 1, 1, 2]);
});

test("a first tap only shows the tower, a tap elsewhere moves it, and a second tap builds it", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  session.toggleTool("gun");
  session.tap([7, 3]);
  session.tap([8, 3]);
  session.advanceFrame(0);
  expect([session.placement.cell, session.match.world.towers]).toEqual([[8, 3], []]);
  session.tap([8, 3]);
  expect(session.match.world.towers).toMatchObject([{ cell: [8, 3] }]);
});

test("the cursor appears in the middle, and stops at the field's edge", () => {
  const session = new PlayerSession(createLandLevel(), 1);
  session.moveCursor(0, -1);
  expect(session.pointer).toEqual([10, 5]);
  for (let press = 0; press < 9; press++) session.moveCursor(0, -1);
  expect(session.pointer).toEqual([10, 0]);
});

test("a session that only watches carries out no command", () => {
  const session = new PlayerSession(createLandLevel({ towers: [{ type: "gun", cell: [7, 3] }] }), 1);
  session.toggleTool("gun");
  session.isWatching = true;
  const before = session.match.toReplay();
  session.click([12, 3]);
  session.click([7, 3]);
  session.actOnSelected("upgrade");
  session.actOnSelected("sell");
  session.setBudget(0.1);
  expect(session.issue({ type: "setCrowd", size: 5 })).toBe(false);
  expect(session.match.toReplay()).toEqual(before);
});

test("each top form is forecast and bought by its own action, and only at the last upgrade", () => {
  const session = new PlayerSession(createLandLevel({ towers: [{ type: "gun", cell: [10, 3] }] }), 1);
  const [tower] = session.match.world.towers;
  session.click(tower.cell);
  session.actOnSelected("alternative");
  expect(tower.level).toBe(1);
  session.actOnSelected("upgrade");
  const forecast = ["upgrade", "alternative"].map((action) => {
    session.hoveredAction = action;
    session.advanceFrame(0);
    return session.preview.shown.sim.world.towers[0].isAlternative;
  });
  expect(forecast).toEqual([undefined, true]);
  session.actOnSelected("alternative");
  expect([tower.level, tower.isAlternative, session.hoveredAction]).toEqual([3, true, null]);
});

test("the tutorial follows what the player does, undoing included", () => {
  const session = new PlayerSession(loadShippedLevel("first-light"), 1);
  const tutorial = new Tutorial(session);
  const getStepAfter = (action) => {
    action();
    session.advanceFrame(0);
    repeatWhile(
      () => [session.forecaster, session.preview].some(({ shown }) => shown && !shown.isSettled),
      () => session.advanceFrame(0),
    );
    tutorial.update();
    return tutorial.step;
  };
  const actions = [
    () => {},
    () => session.toggleTool("gun"),
    () => session.tap(tutorial.suggestedCell),
    () => session.tap(session.pointer),
    () => session.click(tutorial.suggestedCell),
    () => session.issue({ type: "undo" }),
    () => session.issue({ type: "startWave" }),
  ];
  expect(actions.map(getStepAfter)).toEqual(["take", "point", "build", "guard", "start", "guard", "watch"]);
});

test("guns built where the tutorial says hold the first wave", () => {
  const session = new PlayerSession(loadShippedLevel("first-light"), 1);
  const { match } = session;
  const tutorial = new Tutorial(session);
  session.toggleTool("gun");
  for (let gunCount = 0; gunCount < 2; gunCount++) {
    session.advanceFrame(0);
    repeatUntil(
      () => session.forecaster.shown.isSettled,
      () => session.advanceFrame(0),
    );
    tutorial.update();
    session.click(tutorial.suggestedCell);
  }
  session.issue({ type: "startWave" });
  repeatWhile(
    () => match.world.waveRunning,
    () => match.tick(),
  );
  expect(match.world.lives).toBe(match.sim.level.lives);
});
