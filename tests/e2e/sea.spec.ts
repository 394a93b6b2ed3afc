import { expect, test } from "./game-page.ts";
import { HEADLANDS } from "./levels.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";

test("ships change channel when guns are built, a harbour launches a boat, Z hides the zones that they avoid, and Node replays it all", async ({
  page,
  game,
}) => {
  await game.open("", HEADLANDS);
  // Only the north channel is above row 6.5.
  await game.stepUntil(
    ({ match }) =>
      match.world.creeps[0]?.route.some((cell) => match.sim.navigators[0].getWaypointPosition(cell)[1] < 6.5),
    () => game.button("Start wave 1").click(),
  );
  await game.hold("gun");
  await game.click([9, 6]);
  await game.click([9, 2]);
  // The first ship, still short of the channel, has given it up.
  await game.stepUntil(({ match }) => {
    const [{ x, route }] = match.world.creeps;
    return x < 6 && route.every((id) => match.sim.navigators[0].getWaypointPosition(id)[1] >= 6.5);
  });

  await game.hold("harbour");
  await game.point([9, 8]);
  await expect(page.getByRole("status")).toHaveText("A harbour needs open water beside it");
  await game.click([10, 13]);
  await game.playUntil(({ match }) => match.world.towers.at(-1).boat?.pace > 0.5);
  await expect(page.getByTestId("expansions")).not.toHaveText("0");

  await game.hold("gun");
  await game.click([17, 7]);
  await page.keyboard.press("Escape");
  await game.point([2, 2]);
  const readRedChannel = async () => (await game.colourAt([15.2, 7.5]))[0];
  await game.frames();
  const redWithZones = await readRedChannel();
  await page.keyboard.press("z");
  await expect.poll(readRedChannel).toBeLessThan(redWithZones - 15);
  await expectReplayMatchesInNode(page, game);
});
