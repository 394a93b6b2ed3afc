import { expect, test } from "vitest";
import { DraftAnalysis } from "../../../src/editor/draft-analysis.ts";
import { parseAnswers } from "../../../src/formats/saves/answers-file.ts";
import { parseBackup } from "../../../src/formats/saves/backup-file.ts";
import { parseDraft } from "../../../src/formats/saves/draft-file.ts";
import { parseGame } from "../../../src/formats/saves/game-file.ts";
import { parseProgress } from "../../../src/formats/saves/progress-file.ts";
import { parseSettings } from "../../../src/formats/saves/settings-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";

const PARSERS = {
  progress: parseProgress,
  settings: parseSettings,
  game: parseGame,
  backup: parseBackup,
  draft: parseDraft,
  answers: parseAnswers,
};
const readSample = (kind) => readJson(`tests/samples/${kind}-v1.json`);

test.each(Object.entries(PARSERS))(
  "a version 1 %s parses without loss, and a newer version or another format is rejected",
  (kind, parse) => {
    // Newer fields may get defaults, and a game or a replay is migrated to version 2.
    const expected = JSON.parse(JSON.stringify(readSample(kind)), (_, value) =>
      /^siegestrain-(game|replay)$/.test(value?.format) ? { ...value, version: 2 } : value,
    );
    expect(parse(readSample(kind))).toMatchObject(expected);
    expectFormatError(() => parse({ ...readSample(kind), version: 3, more: 1 }), "version: 3 is newer");
    expectFormatError(
      () => parse(readJson("tests/samples/replay-v1.json")),
      'its format is "siegestrain-replay"',
    );
  },
);

test.each(Object.entries(PARSERS))(
  "a %s with any one value mutated is usable or is rejected",
  async (kind, parse) => {
    await expectValidOrFormatError(createJsonMutations(readSample(kind)), parse, (parsed) => {
      expect(parse(JSON.parse(JSON.stringify(parsed)))).toEqual(parsed);
      if (kind === "game") Match.resume(parsed.replay, parsed.world).tick();
      if (kind === "draft") new DraftAnalysis(parsed.level, 0).advance(1000);
    });
  },
);

test("the error for a nested field of a backup gives its full path", () => {
  const file = readSample("backup");
  file.games[0].replay.commands[0].type = "cheat";
  expectFormatError(() => parseBackup(file), "games[0].replay.commands[0].type: ");
});
