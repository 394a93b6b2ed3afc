import { describe, expect, test } from "vitest";
import { createWavePlanner } from "../../../src/planners/index.ts";
import { Random } from "../../../src/planners/core/random.ts";
import { WAVE_PLANNERS } from "../../../src/planners/core/planner-names.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

const SQUADS = Array(6).fill({ lineSizes: [4, 4, 4, 4], timing: [[0, 9]] });
const getGenes = (plan) => plan.map(({ route, timing }) => [...route, ...timing]);

/** Each gene scores by itself. */
const separableProblem = {
  squads: SQUADS,
  scoreWork: 100,
  score: (plan) =>
    getGenes(plan)
      .flat()
      .reduce((sum, gene, geneIndex) => sum - Math.abs(gene - (geneIndex % 4)), 0),
};

/** Squads pay for leaving the first waypoint, and gain only if at least four take the last one on every line. */
const coordinatedProblem = {
  squads: SQUADS,
  scoreWork: 100,
  score: (plan) => {
    const rushing = plan.filter(({ route }) => route.every((gene) => gene === 3)).length;
    return (
      (rushing >= 4 ? 100 * rushing : 0) - plan.filter(({ route }) => route.some((gene) => gene > 0)).length
    );
  },
};

/** `separableProblem`, scored as a rollout of several slices. */
const slicedProblem = {
  squads: SQUADS,
  *score(plan) {
    for (const { route } of plan) yield 10 + route[0];
    return separableProblem.score(plan);
  },
};

describe.each(WAVE_PLANNERS)("%s", (planner) => {
  test.each([
    ["at once", separableProblem],
    ["in slices", slicedProblem],
  ])("slicing changes no plan, when plans are scored %s", (_, problem) => {
    const [unslicedPlanner, slicedPlanner] = [0, 1].map(() =>
      createWavePlanner(problem, { planner, seed: 3 }),
    );
    const random = new Random(planner);
    const spent = unslicedPlanner.advance(60_000);
    let slicedSpent = 0;
    for (let remainingWork = 60_000; remainingWork > 0;) {
      const work = Math.min(remainingWork, random.nextInt(300));
      slicedSpent += slicedPlanner.advance(work);
      remainingWork -= work;
    }
    const getState = ({ best, bestScore, rollouts, improvements }) => [
      getGenes(best),
      bestScore,
      rollouts,
      improvements,
    ];
    expect([slicedSpent, getState(slicedPlanner)]).toEqual([spent, getState(unslicedPlanner)]);
    expect(unslicedPlanner.improvements.length).toBeGreaterThan(2);
    expect(spent).toBeLessThan(60_000 + 200);
  });

  test("keeps every gene in its range, and leaves alone those that are behind a squad or fixed", () => {
    const squads = [
      {
        lineSizes: [2, 5, 3],
        firstLine: 1,
        timing: [
          [-3, 2],
          [7, 7],
        ],
      },
      { lineSizes: [9, 9], timing: [[40, 50]] },
      {
        lineSizes: [],
        timing: [
          [0, 1],
          [0, 3],
          [1, 2],
        ],
        lane: 1,
      },
      { lineSizes: [3, 3], firstLine: 2 },
    ];
    const random = new Random(1);
    const invalidPlans = [];
    const score = (plan) => {
      squads.forEach(({ lineSizes, timing = [] }, squadIndex) => {
        const fits =
          lineSizes.every((size, line) => plan[squadIndex].route[line] < size) &&
          timing.every(
            ([min, max], gene) =>
              plan[squadIndex].timing[gene] >= min && plan[squadIndex].timing[gene] <= max,
          );
        if (!fits) invalidPlans.push(getGenes(plan));
      });
      if (plan[0].route[0] !== 1 || plan[3].route.join() !== "2,1") invalidPlans.push(getGenes(plan));
      return random.nextFloat();
    };
    const seeds = [[{ route: [1, 99, 0] }, { route: [0, 0] }, { route: [] }, { route: [2, 1] }]];
    const search = createWavePlanner({ squads, score, scoreWork: 1 }, { planner, seeds });
    search.advance(100_000);
    expect([invalidPlans, search.rollouts > 500]).toEqual([[], true]);
  });

  test("settles, even with nothing to choose, and then takes no work until it is notified", () => {
    let bonus = 0;
    const search = createWavePlanner({ squads: [{ lineSizes: [1] }], score: () => bonus }, { planner });
    search.advance(Infinity);
    expect([search.status, search.bestScore, search.advance(1000)]).toEqual(["settled", 0, 0]);
    bonus = -5;
    search.notify();
    search.advance(5000);
    expect(search.bestScore).toBe(-5);
  });

  test("goes on after its score has thrown once", () => {
    let callCount = 0;
    const score = (plan) => (++callCount === 20 ? NaN : separableProblem.score(plan));
    const search = createWavePlanner({ ...separableProblem, score }, { planner });
    expect(() => search.advance(50_000)).toThrow("score must return a number, not NaN");
    search.advance(50_000);
    expect([search.rollouts > 200, search.bestScore]).toEqual([true, separableProblem.score(search.best)]);
  });
});

test("only the planners with viruses find a gain that needs four squads to change at once", () => {
  const countSuccesses = (planner) =>
    [1, 2, 3].filter((seed) => {
      const search = createWavePlanner(coordinatedProblem, { planner, seed });
      search.advance(300_000);
      return search.bestScore > 0;
    }).length;
  expect(["viral", "climb-viral", "genetic", "climb"].map(countSuccesses)).toEqual([3, 3, 0, 0]);
});

test("each improvement records its source", () => {
  const collectSources = (planner) => {
    const search = createWavePlanner(separableProblem, { planner });
    search.advance(200_000);
    return [...new Set(search.improvements.map(({ source }) => source))].sort();
  };
  expect(collectSources("viral")).toEqual(["crossover", "mutation", "seed", "virus"]);
  expect(collectSources("genetic")).toEqual(["crossover", "mutation", "seed"]);
  expect(collectSources("random")).toEqual(["random", "seed"]);
});

test("a strain from an earlier wave gains 5 when it helps, and one that never helps dies", () => {
  const createStrain = (gene) => ({
    lane: 0,
    line: 0,
    route: Array(4).fill(gene),
    timing: [],
    infectability: 95,
  });
  const [useful, useless] = [createStrain(3), createStrain(1)];
  const score = (plan) =>
    plan.filter(({ route }) => route.every((gene) => gene === 3)).length -
    plan.filter(({ route }) => route.includes(1)).length;
  const search = createWavePlanner(
    { ...coordinatedProblem, score },
    { strains: [useful, useless], patience: Infinity },
  );
  repeatWhile(
    () => search.generations === 0,
    () => search.advance(100),
  );
  expect([useful.infectability, useless.infectability]).toEqual([100, 90]);
  search.advance(1_000_000);
  expect([useless.infectability, search.strains.includes(useless)]).toEqual([0, false]);
});

test.each(["viral", "climb-viral"])(
  "%s lists every strain of its best plan, and no dead strain",
  (planner) => {
    let carriedCount = 0;
    for (let seed = 0; seed < 20; seed++) {
      const search = createWavePlanner(seed % 2 ? coordinatedProblem : separableProblem, {
        planner,
        seed,
        patience: 100,
      });
      repeatWhile(
        () => search.status === "searching",
        () => {
          search.advance(5000);
          const { best, strains } = search;
          const carriedStrains = best.flatMap(({ strain }) => strain ?? []);
          carriedCount += carriedStrains.length;
          expect(carriedStrains.filter((strain) => !strains.includes(strain))).toEqual([]);
          expect(strains.filter(({ infectability }) => infectability <= 0)).toEqual([]);
        },
      );
    }
    expect(carriedCount).toBeGreaterThan(100);
  },
);

test.each([
  [{ squads: [] }, {}, "a wave needs at least one squad"],
  [
    { squads: [{ lineSizes: [3, 0] }] },
    {},
    "squads[0].lineSizes[1] must be a whole number from 1 to 256, not 0",
  ],
  [{ squads: [{ lineSizes: [3], firstLine: 2 }] }, {}, "squads[0].firstLine must be"],
  [
    { squads: [{ lineSizes: [], timing: [[4, 2]] }] },
    {},
    "squads[0].timing[0][1] must be a whole number from 4",
  ],
  [{ squads: [{}] }, {}, "squads[0].lineSizes must be a list"],
  [{ squads: [{ lineSizes: [], timing: [0, 3] }] }, {}, "squads[0].timing[0] must be [min, max]"],
  [{ score: undefined }, {}, "a wave needs a score function"],
  [{ score: async () => 1 }, {}, "score must return a number, not [object Promise]"],
  [
    {
      *score() {
        yield;
      },
    },
    {},
    "the work that a score yields must be 0 or more, not undefined",
  ],
  [{}, { seeds: [Array(6).fill({})] }, "a seed's [0].route must be a list"],
  [
    {},
    { strains: [{ lane: 0, line: 0, route: [-1], timing: [], infectability: 30 }] },
    "strains[0].route[0] must be",
  ],
  [{ scoreWork: NaN }, {}, "scoreWork must be 0 or more"],
  [{}, { patience: 0 }, "patience must be above 0"],
  [{}, { seeds: [[{ route: [0] }]] }, "a seed must have genes for each of the 6 squads"],
  [{}, { planner: "best" }, "planner must be one of viral"],
])("the error for an invalid argument names it (%#)", (problem, options, message) => {
  expect(() => createWavePlanner({ ...separableProblem, ...problem }, options).advance(5000)).toThrow(
    message,
  );
});
