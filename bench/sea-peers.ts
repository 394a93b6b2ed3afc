// Other grid searches, each set up as well as its interface allows. Each gives a function from two cells to a route.
import EasyStar from "easystarjs";
import createGraph from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";
import { DIAGONAL_COST, STRAIGHT_COST } from "../src/planners/core/geometry/chart.ts";

const buildRows = (chart, getValue) =>
  Array.from({ length: chart.height }, (_, y) =>
    Array.from({ length: chart.width }, (_, x) => getValue(chart.getCell(x, y))),
  );

/** easystarjs multiplies a step by its tile's cost, so each level of risk becomes a type of tile. */
export function createEasyStarFinder(chart, risk) {
  const finder = new EasyStar.js();
  const tiles = [...new Set(risk)];
  finder.setGrid(buildRows(chart, (cell) => (chart.water[cell] ? Math.round(risk[cell]) : -1)));
  const levels = [...new Set(tiles.map(Math.round))];
  finder.setAcceptableTiles(levels);
  for (const level of levels) finder.setTileCost(level, 1 + level / STRAIGHT_COST);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (start, goal) => {
    let resultPath;
    finder.findPath(
      chart.getColumn(start),
      chart.getRow(start),
      chart.getColumn(goal),
      chart.getRow(goal),
      (path) => (resultPath = path),
    );
    finder.calculate();
    return resultPath.map(({ x, y }) => chart.getCell(x, y));
  };
}

/** @param kind `aStar`, or `nba`, which searches from both ends. */
export function createNgraphFinder(chart, risk, kind) {
  const graph = createGraph();
  chart.water.forEach(
    (isWater, cell) => isWater && graph.addNode(cell, [chart.getColumn(cell), chart.getRow(cell)]),
  );
  chart.moves.forEach((moves, cell) => {
    // Links are undirected, so each carries half the risk of both its ends. Along a route that adds up to the same.
    for (let move = 0; move < 4; move++) {
      const next = cell + chart.offsets[move];
      if (moves & (1 << move))
        graph.addLink(cell, next, (move & 1 ? DIAGONAL_COST : STRAIGHT_COST) + (risk[cell] + risk[next]) / 2);
    }
  });
  const finder = ngraph[kind](graph, {
    distance: (_from, _to, link) => link.data,
    heuristic({ data: a }, { data: b }) {
      const [dx, dy] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
      return DIAGONAL_COST * Math.min(dx, dy) + STRAIGHT_COST * Math.abs(dx - dy);
    },
  });
  return (start, goal) =>
    finder
      .find(start, goal)
      .map((node) => node.id)
      .reverse();
}

/** Jump point search takes no weights and overwrites its grid, so this returns a function that sets up one query, untimed. */
export function createJumpPointSetup(chart) {
  const grid = new PF.Grid(buildRows(chart, (cell) => Number(!chart.water[cell])));
  const finder = new PF.JumpPointFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  return () => {
    const gridCopy = grid.clone();
    return (start, goal) =>
      finder
        .findPath(
          chart.getColumn(start),
          chart.getRow(start),
          chart.getColumn(goal),
          chart.getRow(goal),
          gridCopy,
        )
        .map(([x, y]) => chart.getCell(x, y));
  };
}
