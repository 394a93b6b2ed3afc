import { describe, expect, test } from "vitest";
import { parseBackup } from "../../src/formats/saves/backup-file.ts";
import { parseGame } from "../../src/formats/saves/game-file.ts";
import { encodeReplay, parseReplay } from "../../src/formats/saves/replay-file.ts";
import { Match } from "../../src/match/loop/match.ts";
import { ReplayMatch } from "../../src/match/replay/replay-match.ts";
import { recordDecisions } from "../../src/migrations/v1/record-decisions.ts";
import { hashWorld } from "../../src/sim/world/hash.ts";
import { listCorpusFiles, readCorpusFile } from "../fixtures/corpus.ts";
import { repeatWhile } from "../fixtures/loops.ts";

/** What `parseReplay` must make of a version 1 file. */
const toUnmigrated = (file) => ({
  ...file,
  version: 2,
  decisions: [],
  rollouts: 0,
  unmigrated: { commandCount: file.commands.length, ticks: file.ticks, hash: file.hash },
});
const toUnmigratedGame = (file) => ({ ...file, version: 2, replay: toUnmigrated(file.replay) });

/**
 * Migrates a replay, and plays its version 2 file with no planner, checking every checkpoint and the final hash.
 * Returns the final world and all events.
 */
function verifyPlayback(unmigratedReplay) {
  const migration = recordDecisions(unmigratedReplay);
  expect(migration.isVerified).toBe(true);
  const replay = parseReplay(JSON.parse(encodeReplay(migration.replay)));
  expect(replay).toEqual(migration.replay);
  const match = new ReplayMatch(replay);
  const events = [];
  match.sim.listener = (event) => events.push(event);
  repeatWhile(
    () => !match.isOver && !match.hasDiverged,
    () => match.tick(),
  );
  expect(match.error).toBeNull();
  expect(match.hasDiverged, `diverged by tick ${match.world.tick}`).toBe(false);
  expect(match.waveStarts).toHaveLength(replay.checkpoints.length);
  expect(match.world.tick).toBe(replay.ticks);
  expect(hashWorld(match.world)).toBe(replay.hash);
  return { world: match.world, events };
}

function verifySavedGame(game, storedWorld) {
  expect(verifyPlayback(game.replay).world).toEqual(storedWorld);
  const match = Match.resume(game.replay, game.world);
  expect(match.world).toEqual(storedWorld);
  match.tick();
  expect(match.world.tick).toBe(storedWorld.tick + Number(storedWorld.outcome === "unfinished"));
}

/** Events that leave no trace in a file, and the minimum count that playback must emit. */
const EXPECTED_EVENTS = {
  "replay-many-order-changes.json": [
    (event) => event.type === "ordersGiven" && !event.isOpening && event.squads.length > 0,
    20,
  ],
  "replay-carriers-jammers.json": [(event) => event.type === "infected", 20],
};

test.each(listCorpusFiles("replay"))(
  "%s parses without loss and migrates to its checkpoints and hash",
  (fileName) => {
    const replay = parseReplay(readCorpusFile(fileName));
    expect(replay).toEqual(toUnmigrated(readCorpusFile(fileName)));
    const { events } = verifyPlayback(replay);
    const [isExpectedEvent, minimumCount] = EXPECTED_EVENTS[fileName] ?? [];
    if (isExpectedEvent) expect(events.filter(isExpectedEvent).length).toBeGreaterThanOrEqual(minimumCount);
  },
);

test.each(listCorpusFiles("game"))(
  "%s parses without loss, its replay reaches its world, and it resumes",
  (fileName) => {
    const stored = readCorpusFile(fileName);
    const game = parseGame(readCorpusFile(fileName));
    expect(game).toEqual(toUnmigratedGame(stored));
    verifySavedGame(game, stored.world);
  },
);

test("the backup parses without loss, and the replay of each mid-wave game reaches its world", () => {
  const stored = readCorpusFile("backup-mid-wave-games.json");
  const backup = parseBackup(structuredClone(stored));
  expect(backup).toEqual({ ...stored, games: stored.games.map(toUnmigratedGame) });
  expect(stored.games.map(({ world }) => world.waveRunning)).toEqual([true, true, true]);
  backup.games.forEach((game, index) => verifySavedGame(game, stored.games[index].world));
});

describe("coverage", () => {
  /** `worlds` holds every state in the file: the checkpoints and, in a saved game, the final `world`. */
  function summarizeFile(file) {
    const replay = file.replay ?? file;
    const worlds = [...replay.checkpoints.map(({ world }) => world), ...(file.world ? [file.world] : [])];
    return { ...replay, origin: file.origin, world: file.world, worlds };
  }
  const replays = listCorpusFiles("replay").map(readCorpusFile).map(summarizeFile);
  const games = listCorpusFiles("game").map(readCorpusFile).map(summarizeFile);

  const hasCommand =
    (type, predicate = () => true) =>
    ({ commands }) =>
      commands.some((command) => command.type === type && predicate(command));
  const hasTuning = (predicate) => hasCommand("setTuning", ({ tuning }) => predicate(tuning));
  const hasStartedCreep =
    (creepType) =>
    ({ level, checkpoints }) =>
      level.waves
        .slice(0, checkpoints.length)
        .some(({ groups }) => groups.some(({ creep }) => creep === creepType));
  /** Counts the commands of `type` that came after a wave's start, and before a stored state in which it still runs. */
  const countMidWaveCommands = ({ commands, worlds }, type) =>
    commands.filter(
      (command) =>
        command.type === type &&
        worlds.some(
          (world, index) =>
            world.waveRunning && command.tick > worlds[index - 1].tick && command.tick <= world.tick,
        ),
    ).length;

  const COMMON_FEATURES = {
    "a mid-wave build": (file) => countMidWaveCommands(file, "build") > 0,
    "an alternative upgrade": hasCommand("upgrade", ({ isAlternative }) => isAlternative),
    ...Object.fromEntries([
      ...["upgrade", "sell", "setTargeting", "undo", "setCrowd", "spawn"].map((type) => [
        `the ${type} command`,
        hasCommand(type),
      ]),
      ...["mine", "decoy", "jammer", "cure", "harbour"].map((type) => [
        `the ${type} tower`,
        hasCommand("build", ({ tower }) => tower === type),
      ]),
      ...["queen", "carrier", "skiff", "climber"].map((type) => [`the ${type} creep`, hasStartedCreep(type)]),
      ...["viral", "genetic", "climb", "climb-viral", "random", "off"].map((planner) => [
        `wavePlanner ${planner}, resumed mid-wave`,
        (file) =>
          file.level.wavePlanner === planner &&
          !hasCommand("setTuning")(file) &&
          hasCommand("restartPlanners")(file),
      ]),
    ]),
    "three waves in one assault": ({ checkpoints }) =>
      checkpoints.length === 3 && checkpoints.slice(1).every(({ world }) => world.waveRunning),
    "a bred trait": ({ worlds }) => worlds.some(({ assault }) => assault?.bred?.length > 0),
    "a sandbox": ({ level }) => level.waves.length === 0,
    "a governed budget": ({ commands }) => commands.filter(({ budgetMs }) => budgetMs).length > 20,
    "the heedless setting": hasTuning(({ heedless }) => heedless),
    "two resumptions": ({ commands }) =>
      commands.filter(({ type }) => type === "restartPlanners").length >= 2,
    "a rewind": ({ commands, checkpoints }) =>
      checkpoints.some(({ command: index }) =>
        commands.slice(Math.max(0, index - 2), index).some(({ type }) => type === "restartPlanners"),
      ),
    "a campaign level at the default quota": (file) =>
      ["Open field", "Two fronts"].includes(file.level.name) &&
      file.level.searchEffort === undefined &&
      !hasCommand("setQuota")(file),
  };

  const REPLAY_FEATURES = {
    "a change of lane planner": hasTuning(({ lanes }) => lanes),
    "a change of GA rates": hasTuning(({ crossoverRate, mutationRate }) => crossoverRate && mutationRate),
  };

  const GAME_FEATURES = {
    "a won game": ({ world }) => world.outcome === "won",
    "a lost game": ({ world }) => world.outcome === "lost",
    "a save between waves, with a trait": ({ world }) =>
      world.outcome === "unfinished" && !world.waveRunning && world.strains?.some(({ trait }) => trait),
    "a save during the muster": ({ world }) => world.assault?.isMustering,
    "a save during a replan": ({ world }) => world.assault?.replansDue > 0 && !world.assault.isMustering,
    "a save during breeding": ({ world }) => world.assault?.isBreedingDue && !world.assault.isMustering,
    "a cured creep": ({ world }) => world.assault?.squads.some(({ curedCount }) => curedCount > 0),
    "a strain killed with its queen": ({ world }) =>
      world.assault?.deaths?.some(({ cause }) => cause === "queen"),
    ...Object.fromEntries(
      ["queen", "carrier", "skiff", "climber"].map((creepType) => [
        `a ${creepType} on the field`,
        ({ world }) => world.creeps.some(({ type }) => type === creepType),
      ]),
    ),
    "a save after two mid-wave resumptions": (file) => countMidWaveCommands(file, "restartPlanners") >= 2,
    "a mid-wave change of wave planner": (file) =>
      hasTuning(({ waves }) => waves)(file) && countMidWaveCommands(file, "setTuning") > 0,
    "a change of sea planner": hasTuning(({ sea }) => sea),
    "a change of height planner": hasTuning(({ heights }) => heights),
    "endless mode": ({ origin, world }) => origin?.id === "endless" && world.waveRunning,
    "a campaign game taken over from a replay": (file) =>
      file.origin === null && file.level.name === "Three gates" && hasCommand("restartPlanners")(file),
  };

  test.each(Object.entries({ ...COMMON_FEATURES, ...REPLAY_FEATURES }))(
    "a replay has %s",
    (_, hasFeature) => {
      expect(replays.some(hasFeature)).toBe(true);
    },
  );

  test.each(Object.entries({ ...COMMON_FEATURES, ...GAME_FEATURES }))(
    "a saved game has %s",
    (_, hasFeature) => {
      expect(games.some(hasFeature)).toBe(true);
    },
  );

  test("every file in EXPECTED_EVENTS exists", () => {
    expect(listCorpusFiles("replay")).toEqual(expect.arrayContaining(Object.keys(EXPECTED_EVENTS)));
  });
});
