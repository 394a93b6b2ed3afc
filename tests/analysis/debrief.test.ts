import { expect, test } from "vitest";
import { PlayerSession } from "../../src/match/session/player-session.ts";
import { createLandLevel, createWaypointGrid } from "../fixtures/games.ts";
import { repeatUntil } from "../fixtures/loops.ts";

const createWave = (creep, count, toughness, spacingSeconds = 1) => ({
  groups: [{ creep, count, toughness, spacingSeconds }],
});
/** One straight route along row 5, so no creep can dodge. */
const createRoadLevel = (waves, towers = [], lives = 100) =>
  createLandLevel(
    { waves, lives, towers: towers.map(([type, ...cell]) => ({ type, cell })) },
    createWaypointGrid([5, 10, 15], [5]),
  );

function playWave(session, isDone = () => session.debrief.report) {
  session.issue({ type: "startWave" });
  repeatUntil(isDone, () => {
    session.match.tick();
    session.debrief.update();
  });
  return session.debrief.report;
}

test.each([
  [
    "neverInRange",
    createWave("grunt", 1, 1),
    [
      ["gun", 10, 0],
      ["frost", 10, 4],
      ["jammer", 8, 4],
      ["decoy", 12, 4],
    ],
    /Never in range/,
  ],
  ["resisted", createWave("shielded", 1, 5), [["gun", 10, 4]], /Resisted 50% of the damage \(gun\)/],
  ["outlasted", createWave("brute", 1, 1), [["coil", 10, 4]], /Outlasted/],
  ["busy", createWave("grunt", 8, 5, 0.1), [["gun", 10, 4]], /busy with others \d+%/],
  [
    "recharged",
    createWave("shielded", 1, 1),
    [
      ["cannon", 5, 3],
      ["cannon", 15, 3],
    ],
    /Regained \d+ shield/,
  ],
  ["brief", createWave("runner", 1, 2), [["gun", 10, 3]], /only 1\.\d s/],
  [
    "outlasted",
    createWave("brute", 1, 1),
    [["gun", 10, 4]],
    /Outlasted 4\.\d s of fire, and arrived with 8\d% life/,
  ],
])("a leak is attributed to its cause: %s", (cause, creeps, towers, pattern) => {
  const [worst] = playWave(new PlayerSession(createRoadLevel([creeps], towers), 1)).leaks;
  expect(worst).toMatchObject({ cause, explanation: expect.stringMatching(pattern) });
});

test("a report counts the lives lost, and holds each leak's track from start to goal", () => {
  const session = new PlayerSession(createRoadLevel([createWave("brute", 2, 1)]), 1);
  const { livesTaken, leaks } = playWave(session);
  expect(livesTaken).toBe(100 - session.match.world.lives);
  expect(leaks[0].tracks.map((track) => [Math.floor(track[0][0]), track.at(-1)])).toEqual(
    Array(2).fill([0, [20.5, 5.5]]),
  );
});

test("a wave that is held has no leaks, and the next wave clears the report", () => {
  const session = new PlayerSession(
    createRoadLevel([createWave("grunt", 1, 0.1), createWave("grunt", 1, 1)], [["gun", 10, 4]]),
    1,
  );
  expect(playWave(session).leaks).toEqual([]);
  session.issue({ type: "startWave" });
  expect(session.debrief.report).toBeNull();
});

test("waves that overlap share a report, and a lost game has one too", () => {
  const session = new PlayerSession(
    createRoadLevel([createWave("runner", 1, 1), createWave("runner", 9, 1)], [], 3),
    1,
  );
  playWave(session, () => session.match.world.tick === 30);
  expect(playWave(session)).toMatchObject({ firstWave: 1, lastWave: 2, livesTaken: 3 });
});

test("the cause is unseen for a creep that entered before the game was opened", () => {
  const level = createRoadLevel([createWave("runner", 1, 1)]);
  const first = new PlayerSession(level, 1);
  playWave(first, () => first.match.world.tick === 200);
  expect(playWave(new PlayerSession(level, first.match)).leaks[0].cause).toBe("unseen");
});
