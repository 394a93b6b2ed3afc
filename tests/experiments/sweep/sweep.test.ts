import { scale as createScale } from "@observablehq/plot";
import { expect, test } from "vitest";
import { chooseScale, plotSweep } from "../../../src/charts/sweep-figure.ts";
import { summariseSweep } from "../../../src/experiments/sweep/summary.ts";
import { listSweepGames, buildSweepRow } from "../../../src/experiments/sweep/sweep.ts";
import { findElements, getTexts, getY } from "../../fixtures/svg.ts";

const createSweep = (levels, varied, seeds) => ({
  levels,
  varied: Object.entries(varied).map(([name, values]) => ({ name, values })),
  seeds,
  fixed: [["bot", "herder"]],
});
const createResults = (sweep, getLives) =>
  listSweepGames(sweep).map((game) => ({
    ...game,
    result: { outcome: "won", ticks: 90, lives: getLives(game), gold: 5, hash: "ab", rollouts: 0 },
  }));
const summariseGames = (games) => summariseSweep(games, () => ({ lives: 20, ticks: 90 }));

test("one game has no interval, and five equal games have one of nonzero width", () => {
  const getEstimates = (seeds) =>
    summariseGames(createResults(createSweep(["a"], {}, seeds), () => 20))[0].estimates;
  expect(getEstimates([1]).lives).toEqual({ mean: 20, low: null, high: null });
  const { won, lives, gold, ticks, rollouts } = getEstimates([1, 2, 3, 4, 5]);
  const lowShare = 0.025 ** (1 / 5);
  expect(won).toEqual({ mean: 1, low: expect.closeTo(lowShare, 6), high: 1 });
  expect(lives).toEqual({ mean: 20, low: expect.closeTo(20 * lowShare, 6), high: 20 });
  expect([gold.low < 5, gold.high > 5]).toEqual([true, true]);
  expect(ticks.high).toBe(90);
  expect(rollouts).toEqual({ mean: 0, low: null, high: null });
});

test("a varied limit of ticks does not hide the ticks that were played", () => {
  const sweep = createSweep(["a"], { ticks: [100] }, [1]);
  expect(buildSweepRow(sweep, createResults(sweep, () => 1)[0])).toMatchObject({
    "ticks-setting": 100,
    ticks: 90,
  });
});

test.each([
  [[80_000, 500, 4000], "log"],
  [[4000, 80_000], "log"],
  [[0, 100, 1000, 10_000], "symlog"],
  [[0, 1000, 2000], "linear"],
  [[0, 5], "linear"],
  [Array.from({ length: 20 }, (_, index) => 1000 * (index + 1)), "linear"],
  [[4000], "point"],
  [[false, true], "point"],
])("%j is laid out in order, on a scale of the kind %s", (values, scale) => {
  const x = chooseScale(values, 1);
  const shares = [0, ...values.toSorted((a, b) => a - b).map(createScale({ x }).apply), 1];
  expect([x.type, shares.every((share, index) => index === 0 || share > shares[index - 1])]).toEqual([
    scale,
    true,
  ]);
});

test("the plot puts each mean at its height on a labelled axis, and says what was played", () => {
  const sweep = createSweep(
    ["north", "maps/south.json"],
    { quota: [4000, 80_000], heedless: [false, true] },
    [1, 2, 3],
  );
  const getLives = ({ seed, variant: { values } }) => (values[0] === 4000 ? 13 : 3) + 2 * values[1] + seed;
  const svg = plotSweep(sweep, summariseGames(createResults(sweep, getLives).slice(0, -1)), "lives");
  expect(getTexts(svg)).toEqual(
    expect.arrayContaining(["Lives left against quota", "north", "south.json", "80,000", "heedless = true"]),
  );
  expect(getTexts(svg).join(" ")).toMatch(/2 to 3 games.*bot\s=\sherder; seeds 1 to 3.*23 of 24 games/);
  expect(findElements(svg, "line").some(({ attributes }) => attributes["marker-end"])).toBe(true);
  const [zeroY, tenY] = ["0", "10"].map((label) =>
    getY(findElements(svg, "text").find(({ text }) => text === label)),
  );
  const marks = ["circle", "path"]
    .flatMap((tag) => findElements(svg, tag))
    .filter(({ children }) => children[0]?.text.startsWith("north"));
  const lives = marks.map((mark) => (10 * (getY(mark) - zeroY)) / (tenY - zeroY));
  expect(lives).toEqual([15, 5, 17, 7].map((mean) => expect.closeTo(mean, 1)));
});

test("names are escaped in the plot, and one seed draws no interval", () => {
  const names = ['<b a="&">', "\u001b[2J\uffff\ud800", "w".repeat(500)];
  const sweep = createSweep(names, { bot: names, quota: [0] }, [1]);
  const svg = plotSweep(sweep, summariseGames(createResults(sweep, () => 0)), "lives");
  expect(getTexts(svg)).toEqual(expect.arrayContaining([names[0], "\\u001b[2J\ufffd\ufffd"]));
  expect(Math.max(...getTexts(svg).map((text) => text.split("w").length))).toBeLessThan(30);
  expect(svg).toMatch(/no intervals/);
  expect(svg).not.toMatch(/NaN|undefined|Infinity|<line[^>]*marker/);
});
