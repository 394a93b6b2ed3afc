import { expect } from "./game-page.ts";

/** Guns that hold the first level, by the wave before which each is bought. */
const GUNS = [
  [
    [7, 3],
    [7, 7],
  ],
  [
    [8, 3],
    [8, 7],
  ],
  [[9, 3]],
];

/** Wins the first level, using the caller's `buildGun` and `startWave`. */
export async function winFirstLight(game, buildGun, startWave) {
  for (const cells of GUNS) {
    for (const cell of cells) await buildGun(cell);
    await game.stepUntil(
      ({ match: { world } }) => !world.waveRunning || world.outcome !== "unfinished",
      startWave,
    );
  }
  const { outcome, wave, towers } = await game.world();
  expect([outcome, wave, towers.map(({ cell }) => cell)]).toEqual(["won", GUNS.length, GUNS.flat()]);
}
