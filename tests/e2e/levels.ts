// Shipped ground with waves of the tests' own, so that retuning the campaign fails no browser test.
import { parseLevel } from "../../src/formats/level/file.ts";
import { readJson } from "../fixtures/games.ts";

function createLevelWithWaves(id, gold, group) {
  const shippedLevel = readJson(`levels/${id}.json`);
  const wave = { groups: [{ count: 6, spacingSeconds: 1.8, ...group }] };
  return parseLevel({
    ...shippedLevel,
    traitPurse: 0,
    searchEffort: 1,
    rushMarkup: 0,
    gold,
    lives: 20,
    waves: [wave, wave],
  });
}

export const OPEN_FIELD = {
  ...createLevelWithWaves("open-field", 400, { creep: "grunt", toughness: 0.22 }),
  // Its own ground too, with grass near the start for towers that every route must pass.
  terrain: [
    "^^^^^^^^^....^^^^^^^^^^^",
    "^^^^^...........^..^^^^^",
    "^^^..................^^^",
    "^^....................^^",
    "^.====================.^",
    ".===................===.",
    "===..................===",
    "==....................==",
    "===..................===",
    ".===................===.",
    "^.====================.^",
    "^^....................^^",
    "^^#..................^^^",
    "^^^^#..............#^^^^",
    "^^^^^^^^^^^...^^^^^^^^^^",
  ],
};
export const HEADLANDS = createLevelWithWaves("headlands", 480, { creep: "skiff", toughness: 0.1 });
export const RAVINE = createLevelWithWaves("the-ravine", 580, {
  creep: "climber",
  toughness: 0.29,
  lane: "north",
});
