import { effect } from "@preact/signals-core";
import { expect, test } from "vitest";
import { Match } from "../../src/match/loop/match.ts";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { createLandLevel } from "../fixtures/games.ts";

const FRAME_MS = 1000 / 60;

/** A session on a clock that only frames move, and every value that an effect reading `read` has been run with. */
function observeSession(read) {
  let nowMs = 0;
  const level = createLandLevel({ waves: [{ groups: [{ creep: "grunt" }] }] });
  const session = new PlayerSession(level, new Match(level, 1, () => nowMs));
  const seen = [];
  effect(() => void seen.push(read(session)));
  const runFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      nowMs += FRAME_MS;
      session.advanceFrame(FRAME_MS);
      session.endFrame();
    }
  };
  return { session, seen, runFrames };
}

test("live.read notifies when the value changes, not in every frame", () => {
  const { session, seen, runFrames } = observeSession(({ live, match }) => live.read(() => match.world.gold));
  const { gold } = session.match.world;
  runFrames(30);
  session.issue({ type: "build", tower: "gun", cell: [7, 3] });
  runFrames(30);
  expect(seen).toEqual([gold, gold - 50]);
});

test("live.sample notifies a few times a second, and is exact once the game is paused", () => {
  const { session, seen, runFrames } = observeSession(({ live, match }) =>
    live.sample(() => match.world.tick),
  );
  runFrames(60);
  expect(seen.length).toBeGreaterThan(4);
  expect(seen.length).toBeLessThan(12);
  session.loop.paused = true;
  runFrames(1);
  expect(seen.at(-1)).toBe(session.match.world.tick);
});

test("placement notifies once while the pointer stays on a cell", () => {
  const { session, seen, runFrames } = observeSession(({ placement }) => placement?.cell ?? null);
  session.toggleTool("gun");
  for (let move = 0; move < 3; move++) {
    session.pointAt([7, 3], "mouse");
    runFrames(2);
  }
  expect(seen).toEqual([null, [7, 3]]);
});
