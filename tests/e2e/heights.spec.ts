import { expect, test } from "./game-page.ts";
import { RAVINE } from "./levels.ts";
import { expectReplayMatchesInNode } from "./replaying.ts";

test("climbers leave the bridge when it is guarded, high ground shows its gain, and Node replays it all", async ({
  page,
  game,
}) => {
  await game.open("", RAVINE);
  // Only the bridge is this far north.
  await game.stepUntil(
    ({ match }) =>
      match.world.creeps[0]?.route.some((id) => match.sim.navigators[0].getWaypointPosition(id)[1] < 4.1),
    () => game.button("Start wave 1").click(),
  );
  await game.hold("beam");
  await game.point([17, 4]);
  await expect(page.locator(".hint")).toContainText(/high ground \+2\d%/);
  await game.click([17, 4]);
  // The first climber, still short of the bridge, has given it up.
  await game.stepUntil(({ match }) => {
    const [{ x, route }] = match.world.creeps;
    return x < 10 && route.every((id) => match.sim.navigators[0].getWaypointPosition(id)[1] >= 4.1);
  });
  await expectReplayMatchesInNode(page, game);
});
