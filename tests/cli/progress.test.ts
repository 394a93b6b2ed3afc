import { afterEach, expect, test, vi } from "vitest";
import { playLevel } from "../../src/cli/commands/headless-game.ts";
import { createLandLevel } from "../fixtures/games.ts";

afterEach(() => vi.restoreAllMocks());

/** Returns a game's stderr output, with a clock that advances by `stepMs` on each read. */
async function captureProgress(stepMs) {
  let nowMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (nowMs += stepMs));
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const level = createLandLevel({ gold: 50, waves: [{ groups: [{ creep: "grunt" }] }] });
  await playLevel(level, { bot: "herder", ticks: 2 }, () => {});
  return write.mock.calls.map(([text]) => text).join("");
}

test("a slow game shows progress while the bot is still building, before its first tick", async () => {
  expect(await captureProgress(400)).toMatch(
    /0\/1 waves · herder is trying defence 3[^]*tick 2, 1 on the field/,
  );
});

test("a fast game shows no progress", async () => {
  expect(await captureProgress(0)).toBe("");
});
