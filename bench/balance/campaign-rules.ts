// Which bots should win the campaign. Each part takes the level `ids` and `play`, which plays one level on every seed.
import { CAMPAIGN } from "../../src/levels/campaign/campaign.ts";
import { atLeast, atMost, mean, toPercent, round, type Section, sum } from "../report.ts";

/** The first three levels are tutorials, so a poor defence may win them. */
const FIRST_HARD_LEVEL = 3;
const isHard = ({ id }) => CAMPAIGN.indexOf(id) >= FIRST_HARD_LEVEL;

const computeMeanLivesLost = (games) => mean(games.map((game) => game.livesLost));
const computeWinPercent = (levels, column) =>
  toPercent(mean(levels.flatMap(({ games }) => games[column].map(({ won }) => Number(won)))));

/** Plays each level of `ids` with each function of `columns`. */
function playAll(ids, columns) {
  return Promise.all(
    ids.map(async (id) => {
      const played = Object.entries(columns).map(async ([name, playLevel]) => [name, await playLevel(id)]);
      return { id, games: Object.fromEntries(await Promise.all(played)) };
    }),
  );
}

function buildRows(levels) {
  const formatCell = (games) =>
    `${sum(games.map(({ won }) => Number(won)))} (${round(computeMeanLivesLost(games), 0)})`;
  return levels.map(({ id, games }) => ({
    level: id,
    ...Object.fromEntries(
      Object.entries(games).map(([column, columnGames]) => [column, formatCell(columnGames)]),
    ),
  }));
}

const createBotColumns = (play, bots) =>
  Object.fromEntries(bots.map((bot) => [bot, (id) => play({ id, bot })]));

export async function checkRecipes(ids, play): Promise<Section> {
  const levels = await playAll(ids, createBotColumns(play, ["herder", "idle", "nest", "ambush"]));
  return {
    title: "The herder and the recipes: wins (mean lives lost)",
    rows: buildRows(levels),
    targets: [
      atLeast("herder's wins", computeWinPercent(levels, "herder"), 100, "%"),
      atMost("idle's wins", computeWinPercent(levels, "idle"), 0, "%"),
      atMost("nest's wins", computeWinPercent(levels, "nest"), 25, "%"),
      atMost("ambush's wins", computeWinPercent(levels, "ambush"), 25, "%"),
    ],
  };
}

export async function checkWavePlanner(ids, play): Promise<Section> {
  const playOff = (id) => play({ id, bot: "prebuilder", changes: { wavePlanner: "off" } });
  const levels = await playAll(ids, {
    off: playOff,
    on: async (id) => {
      const built = await playOff(id);
      return play((index) => ({ id, bot: built[index].purchases }));
    },
  });
  const isBeaten = ({ games: { off, on } }) =>
    mean(on.map(({ won }, index) => Number(off[index].won && !won))) > 0.5;
  const hardLevels = levels.filter(isHard);
  return {
    title:
      "One defence, built against the wave planner off, and played against it on: wins (mean lives lost)",
    rows: buildRows(levels),
    targets: [
      atLeast(
        "levels from the fourth where, on most seeds, it wins against off and loses against on",
        hardLevels.filter(isBeaten).length,
        Math.floor(hardLevels.length / 2) + 1,
      ),
    ],
  };
}

/** Control games that show what causes the recipes' wins and losses. */
export async function checkControls(ids, play): Promise<Section> {
  const levels = await playAll(ids, {
    ...createBotColumns(play, ["blind nest", "wide nest"]),
    "ambush, no markup": (id) => play({ id, bot: "ambush", changes: { rushMarkup: 0 } }),
  });
  return {
    title: "The recipes on other terms: wins (mean lives lost)",
    rows: buildRows(levels),
    targets: [],
  };
}

export async function checkDrops(ids, play): Promise<Section> {
  const levels = await playAll(ids, createBotColumns(play, ["herder", "prebuilder"]));
  const sumLivesLost = (bot) => sum(levels.map(({ games }) => computeMeanLivesLost(games[bot])));
  return {
    title: "The herder, and the same bot doing nothing in mid-wave: wins (mean lives lost)",
    rows: buildRows(levels),
    targets: [
      atLeast(
        "lives lost without drops, against with",
        sumLivesLost("prebuilder") / sumLivesLost("herder"),
        1,
        "×",
      ),
    ],
  };
}

export async function checkRoutes(ids, play): Promise<Section> {
  const levels = await playAll(ids, {
    ...createBotColumns(play, ["herder", "funnel", "static"]),
    "static, heedless": (id) => play({ id, bot: "static", heedless: true }),
  });
  const computeSecondRoutePercent = ({ games }) =>
    toPercent(mean(games.herder.map((game) => game.secondRouteShare)));
  return {
    title: "Bots that count on one route: wins (mean lives lost)",
    rows: buildRows(levels).map((row, index) => ({
      ...row,
      "% on the second route": computeSecondRoutePercent(levels[index]),
    })),
    targets: [],
  };
}
