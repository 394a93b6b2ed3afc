import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { Random } from "../../../src/planners/core/random.ts";
import { createGammaSearch } from "../../../src/planners/sea/create.ts";
import { SearchLists } from "../../../src/planners/sea/search-lists.ts";
import { createCoastalProblem, createRandomGenome } from "./problems.ts";
import { repeatWhile } from "../../fixtures/loops.ts";

test.each([
  ["fall, as in a greedy search", -3],
  ["rise", 1],
])("nodes come out by rank and then by order, when ranks %s", (_, drift) => {
  const random = new Random(drift);
  const lists = new SearchLists(4096);
  const open = new Set<number>();
  for (let turn = 0, order = 0; turn < 600; turn++) {
    lists.reserve(3);
    for (let count = open.size > 0 ? random.nextInt(4) : 1; count > 0; count--) {
      const isNew = open.size === 0 || random.nextBoolean(0.8);
      const node = isNew ? lists.add(order) : [...open].at(-1 - random.nextInt(Math.min(6, open.size)));
      [lists.cost[node], lists.rank[node]] = [0, drift * turn + random.nextInt(6)];
      lists.order[node] = (random.nextBoolean(0.5) ? -1 : 1) * ++order;
      lists.updateRank(node);
      open.add(node);
    }
    const [minNode] = [...open].sort(
      (a, b) => lists.rank[a] - lists.rank[b] || lists.order[a] - lists.order[b],
    );
    expect(lists.first).toBe(minNode);
    lists.close(minNode);
    open.delete(minNode);
  }
});

// Replays depend on this. The hash comes from the search as it was when it tried every move and sorted every node.
test("the expanded cells match the golden hash for random genomes, even if risk changes during the search", () => {
  const random = new Random("released");
  const hash = createHash("sha256");
  for (let seed = 0; seed < 4; seed++) {
    const { risk: boats, ...problem } = createCoastalProblem(seed);
    for (const planner of ["gamma", "gamma", "gamma", "gamma", "gamma", "paper", "astar", "phased"]) {
      const [risk, expanded] = [boats.slice(), []];
      const onExpand = (cell) => expanded.push(cell);
      const genome = createRandomGenome(random);
      const search = createGammaSearch({ ...problem, risk, onExpand }, { planner, genome });
      let work = 0;
      repeatWhile(
        () => search.status === "searching",
        () => {
          work += search.advance(100);
          const neighbourCell = (expanded.at(-1) ?? 0) + problem.chart.offsets[random.nextInt(8)];
          risk[neighbourCell] = random.nextInt(40);
        },
      );
      hash.update(JSON.stringify([work, expanded, search.best]));
    }
  }
  expect(hash.digest("hex").slice(0, 16)).toBe("a91d1f49d30f1c18");
});
