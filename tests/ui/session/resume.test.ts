import { expect, test } from "vitest";
import { parseGame } from "../../../src/formats/saves/game-file.ts";
import { isForfeit } from "../../../src/match/replay/forfeit.ts";
import { PlayerSession } from "../../../src/match/session/player-session.ts";
import { resumeSession, rewindSession } from "../../../src/ui/session/resume.ts";
import { GameAutosave } from "../../../src/ui/storage/game-autosave.ts";
import { createLandLevel, readJson } from "../../fixtures/games.ts";
import { createFakeBrowser } from "../storage/fake-browser.ts";
import { playToEnd } from "../../fixtures/replays.ts";
import { repeatUntil, repeatWhile } from "../../fixtures/loops.ts";

const createRunnerWave = (count) => ({ groups: [{ creep: "runner", count, spacingSeconds: 1 }] });
const createLevelWithWaves = (...counts) => createLandLevel({ waves: counts.map(createRunnerWave) });
const getBudgetMs = ({ match }) => (match.isPinned ? null : match.budgetMs);

function playUntil({ match, debrief }, isDone) {
  repeatUntil(
    () => isDone(match.world),
    () => {
      match.tick();
      debrief.update();
    },
  );
}

/** Saves a game, and opens it in a new tab. */
function saveAndResume({ match }, origin = null, { openTab } = createFakeBrowser()) {
  new GameAutosave(openTab(), origin, null).save(match);
  return resumeSession(openTab().listGames()[0].game);
}

test.each([
  ["a level", createLevelWithWaves(1), 0.7],
  ["a sandbox", createLandLevel(), 5],
  ["a pinned sandbox", createLandLevel(), null],
])("a reload keeps the budget of %s, though nothing else was changed", (_, level, budgetMs) => {
  const session = new PlayerSession(level, 1);
  session.setBudget(budgetMs);
  const resumed = saveAndResume(session);
  expect(getBudgetMs(resumed)).toBe(budgetMs);
  resumed.match.tick();
  expect(playToEnd(resumed.match.toReplay())).toEqual(resumed.match.world);
});

test("a campaign game that the first release saved in mid-wave resumes with its stored level", () => {
  const game = parseGame(readJson("tests/samples/game-v1-campaign.json"));
  const { match } = resumeSession(game);
  expect([match.sim.level, match.world.tick]).toEqual([game.replay.level, 200]);
  repeatWhile(
    () => match.world.waveRunning && match.world.outcome === "unfinished",
    () => match.tick(),
  );
  expect([match.world.wave, match.world.assault, isForfeit(match.toReplay())]).toEqual([1, undefined, false]);
});

test("a reload forfeits nothing, and a rewind keeps the profiler open and restores the checkpoint's budget", () => {
  const session = new PlayerSession(createLevelWithWaves(1, 1, 1), 1);
  session.issue({ type: "startWave" });
  expect(isForfeit(saveAndResume(session).match.toReplay())).toBe(false);
  session.setBudget(0.5);
  session.profiler.toggle();
  playUntil(session, (world) => !world.waveRunning);
  session.issue({ type: "startWave" });
  const rewound = session.match
    .toReplay()
    .checkpoints.map((checkpoint) => rewindSession(session, checkpoint));
  expect(
    rewound.map((rewoundResult) => [
      getBudgetMs(rewoundResult),
      isForfeit(rewoundResult.match.toReplay()),
      rewoundResult.profiler.isOpen,
    ]),
  ).toEqual([
    [null, false, true],
    [0.5, true, true],
  ]);
});

test("after a reload in mid-wave, the debrief includes lives lost before the reload", () => {
  const session = new PlayerSession(createLevelWithWaves(1, 2, 1, 1), 1);
  session.issue({ type: "startWave" });
  playUntil(session, (world) => !world.waveRunning);
  const { lives } = session.match.world;
  session.issue({ type: "startWave" });
  playUntil(session, (world) => world.lives < lives);
  session.issue({ type: "startWave" });
  const resumed = saveAndResume(session);
  playUntil(resumed, (world) => !world.waveRunning);
  expect(resumed.debrief.report).toMatchObject({ firstWave: 2, lastWave: 3, livesTaken: 3, unseenLives: 1 });
  resumed.issue({ type: "startWave" });
  playUntil(resumed, (world) => !world.waveRunning);
  expect(resumed.debrief.report).toMatchObject({ firstWave: 4, livesTaken: 1, unseenLives: 0 });
});

test("an endless record counts finished waves, but not waves in progress or the wave that lost the game", () => {
  const origin = { id: "endless", difficulty: "normal" };
  const getEndlessRecord = (session) => {
    const fakeBrowser = createFakeBrowser();
    // The second save is of the reloaded game, which must come to the same count.
    saveAndResume(saveAndResume(session, origin, fakeBrowser), origin, fakeBrowser);
    return fakeBrowser.openTab().progress.endless[0]?.waves ?? 0;
  };
  const session = new PlayerSession(
    createLandLevel({ lives: 2, waves: [1, 1, 1, 1, 1].map(createRunnerWave) }),
    1,
  );
  for (const wave of [1, 2, 3, 4]) {
    session.issue({ type: "startWave" });
    playUntil(session, (world) => world.tick === 40 * wave);
  }
  expect([session.match.world.wave, getEndlessRecord(session)]).toEqual([4, 0]);
  playUntil(session, (world) => world.lives === 1);
  expect(getEndlessRecord(session)).toBe(1);
  playUntil(session, (world) => world.outcome === "lost");
  expect(getEndlessRecord(session)).toBe(1);
});
