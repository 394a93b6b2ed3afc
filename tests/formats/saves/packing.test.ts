import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import * as z from "zod";
import { GAME_FORMAT, parseGame, toStoredGame } from "../../../src/formats/saves/game-file.ts";
import { packList, unpackList } from "../../../src/formats/saves/packed-list.ts";
import { encodeReplay, parseReplay } from "../../../src/formats/saves/replay-file.ts";
import { Match } from "../../../src/match/loop/match.ts";
import { ReplayMatch } from "../../../src/match/replay/replay-match.ts";
import { readJson, loadShippedLevel } from "../../fixtures/games.ts";
import { playToEnd } from "../../fixtures/replays.ts";
import { MIXED_DEFENCE, createWaveLevel } from "../../fixtures/waves.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const itemSchema = z.strictObject({ index: z.int(), text: z.string() });
const createItems = (count) =>
  Array.from({ length: count }, (_, index) => ({ index, text: "é".repeat(index % 900) }));
const createBlock = (json) => ({ bytes: json.length, packed: deflateSync(json).toString("base64") });

test.each([0, 1, 400, 2000])("a list of %d items round-trips through packList and unpackList", (count) => {
  const items = createItems(count);
  expect(unpackList("items", JSON.parse(JSON.stringify(packList(items))), itemSchema)).toEqual(items);
});

test("packList reuses blocks after an append, but not after a truncation", () => {
  const items = createItems(2000);
  const [firstBlock] = packList(items.slice(0, 1000));
  expect(firstBlock.packed).toBeDefined();
  expect(packList(items)[0]).toBe(firstBlock);
  const regrown = [...items.slice(0, 10), ...createItems(2000).reverse()];
  expect(unpackList("items", packList(regrown), itemSchema)).toEqual(regrown);
});

test.each([
  [{ bytes: 10, packed: "?" }, "decisions[0]: its packed data is damaged"],
  [{ ...createBlock(`[${"0,".repeat(5000)}0]`), bytes: 10 }, "decisions[0]: it unpacks to more than"],
  [createBlock("{}"), "decisions[0]: its packed data is not a list"],
  [createBlock('[{"tick":0,"type":"cancelReplans"},{"tick":0,"type":"fly"}]'), "decisions[1].type: "],
  [{ bytes: 2 ** 29, packed: "" }, "it unpacks to 512 MB, and the limit is 256 MB"],
])("an invalid block is rejected with its cause (%#)", (block, message) => {
  expect(() => parseReplay({ ...readJson("tests/samples/replay-v2.json"), decisions: [block] })).toThrow(
    message,
  );
});

test.each([
  [[[0, 99]]],
  [[[50, 51]]],
  [
    [
      [1, 2],
      [0, 1],
    ],
  ],
])("a checkpoint with the invalid omitted squad ranges %j is rejected", (squads) => {
  const file = readJson("tests/samples/replay-v2.json");
  file.checkpoints[2].omitted = { squads };
  expect(() => parseReplay(file)).toThrow("checkpoints[2].omitted.squads: does not fit");
});

test("with every wave called early, a save's size grows in proportion to its waves", () => {
  const wave = Array.from({ length: 4 }, () => ({
    creep: "runner",
    count: 2,
    spacingSeconds: 0.1,
    toughness: 0.01,
  }));
  const towers = [...MIXED_DEFENCE, { type: "cannon", cell: [2, 3], level: 3 }];
  const match = new Match(createWaveLevel(Array(60).fill(wave), towers), 1);
  match.issue({ type: "setQuota", quota: 0 });
  const measureAtWave = (waveCount) => {
    repeatWhile(
      () => match.world.wave < waveCount,
      () => {
        if (match.issue({ type: "startWave" })) match.tick();
      },
    );
    const header = { format: GAME_FORMAT, version: 2, origin: null, savedAtMs: 0 };
    const game = { ...header, replay: match.toReplay(), world: match.world };
    const text = JSON.stringify(toStoredGame(game));
    expect(parseGame(JSON.parse(text))).toEqual(game);
    expect(JSON.parse(text).world.assault.squads.length).toBeLessThan(20);
    return { storedLength: text.length, plainLength: JSON.stringify(game).length };
  };
  const [halfway, final] = [measureAtWave(30), measureAtWave(60)];
  expect(match.world.assault.squads).toHaveLength(240);
  expect(final.plainLength / halfway.plainLength).toBeGreaterThan(3);
  expect(final.storedLength / halfway.storedLength).toBeLessThan(2.5);
});

test("a match with packed decisions can be saved, replayed and taken over in mid-replay", () => {
  const match = new Match({ ...loadShippedLevel("sandbox"), crowd: 150 }, 1);
  match.issue({ type: "setQuota", quota: 20_000 });
  match.issue({ type: "build", tower: "beam", cell: [11, 8] });
  repeatWhile(
    () => match.toReplay().decisions.filter(({ packed }) => packed).length < 2,
    () => {
      for (let tick = 0; tick < 100; tick++) match.tick();
    },
  );
  const replay = match.toReplay();
  expect(playToEnd(parseReplay(JSON.parse(encodeReplay(replay))))).toEqual(match.world);
  const replayMatch = new ReplayMatch(replay);
  repeatWhile(
    () => replayMatch.world.tick < replay.ticks / 2,
    () => replayMatch.tick(),
  );
  const takenOverMatch = replayMatch.takeOver();
  for (let tick = 0; tick < 50; tick++) takenOverMatch.tick();
  expect(playToEnd(takenOverMatch.toReplay())).toEqual(takenOverMatch.world);
});
