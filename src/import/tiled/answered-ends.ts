// Applies `Answers.starts` and `Answers.goals` to drawn or traced paths: exactly, or not at all.
import { min } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance } from "../../sim/navigation/polyline.ts";
import { createQuestionError, type MapView } from "../questions.ts";
import type { Report } from "../report.ts";
import { MARKER_REACH_CELLS, type Markers } from "./markers.ts";
import { type EnemyPath, projectOntoPath } from "./path-graph.ts";

/** The paths that start and end in the answered cells. Throws a `QuestionError` for a cell that no path can use. */
export function applyAnsweredEnds(
  paths: readonly EnemyPath[],
  markers: Markers,
  view: MapView,
  report: Report,
): readonly EnemyPath[] {
  const reversePath = (path: EnemyPath): EnemyPath => ({ ...path, points: path.points.toReversed() });
  const trimPathsToAnswers = (
    candidates: readonly EnemyPath[],
    asks: "starts" | "goals",
  ): readonly EnemyPath[] => {
    const matches = markers[asks]
      .filter(({ isAnswered }) => isAnswered)
      .map(({ position, name }) => {
        const match = trimNearestPaths(candidates, position);
        if (match.size > 0) return match;
        const cause = `no lane passes within ${MARKER_REACH_CELLS} cells of ${name} and continues from there`;
        throw createQuestionError(asks, cause, view);
      });
    if (matches.length === 0) return candidates;
    for (const { points } of candidates.filter((path) => !matches.some((match) => match.has(path))))
      report.warnings.push(
        `the path with an end at ${points[0]} is left out, since the answer does not name that end`,
      );
    return matches.flatMap((match) => [...match.values()]);
  };
  const result = trimPathsToAnswers(trimPathsToAnswers(paths, "starts").map(reversePath), "goals").map(
    reversePath,
  );
  const unused = markers.starts.find(
    ({ position, isAnswered }) => isAnswered && !result.some(({ points }) => isInCell(points[0], position)),
  );
  if (unused) throw createQuestionError("goals", `no goal can be reached from ${unused.name}`, view);
  return result;
}

function isInCell([x, y]: Point, centre: Point): boolean {
  return Math.max(Math.abs(x - centre[0]), Math.abs(y - centre[1])) <= 0.5;
}

/** Maps each of the paths that are nearest to the cell at `centre` to its remainder, which starts in that cell. */
function trimNearestPaths(paths: readonly EnemyPath[], centre: Point): Map<EnemyPath, EnemyPath> {
  const exact = paths.filter(({ points }) => isInCell(points[0], centre));
  if (exact.length > 0) return new Map(exact.map((path) => [path, path]));
  const candidates = paths.flatMap((path) => {
    const { point, distance, legIndex } = projectOntoPath(path.points, centre);
    const points = [point, ...path.points.slice(legIndex + 1)];
    const isUsable =
      distance <= MARKER_REACH_CELLS && points.some((point) => getPointDistance(point, points[0]) >= 1);
    return isUsable ? [{ path, distance, points: [centre, ...points] }] : [];
  });
  const minDistance = min(candidates, ({ distance }) => distance)!;
  const nearest = candidates.filter(({ distance }) => distance < minDistance + 0.5);
  return new Map(nearest.map(({ path, points }) => [path, { ...path, points }]));
}
