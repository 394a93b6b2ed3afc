import { hashWorld } from "../../src/sim/world/hash.ts";
import { runCliJson } from "../cli/run.ts";
import { expect } from "./game-page.ts";

/** Saves the replay as a player would, and checks that Node plays it to the state that the page is in. */
export async function expectReplayMatchesInNode(page, game) {
  await page.getByText("Replay", { exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), game.button("Save").click()]);
  const world = await game.world();
  const { outcome, tick: ticks, lives, gold } = world;
  expect(runCliJson("simulate", await download.path())).toMatchObject({
    outcome,
    ticks,
    lives,
    gold,
    hash: hashWorld(world),
  });
}
