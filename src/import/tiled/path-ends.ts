// Fits paths that are drawn as objects to the map's start and goal markers.
import { least, min } from "d3-array";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, roundPoint } from "../../sim/navigation/polyline.ts";
import { type Report, warnOfGuess } from "../report.ts";
import type { MapSurvey } from "./layout.ts";
import { filterMarkers, type Marker, type Markers, warnOfUnusedMarkers } from "./markers.ts";
import type { EnemyPath } from "./path-graph.ts";

/** A marker this near to a path's end stands for that end. */
const NEAR_CELLS = 3;
/** A waypoint this near to a marker is the same place, and needs no leg to it. */
const SAME_CELLS = 1;

const computeMarkerDistance = (markers: readonly Marker[], point: Point): number =>
  min(markers, ({ position, radius }) => Math.max(0, getPointDistance(position, point) - radius)) ?? Infinity;

/** Whether the markers say that `points` run from the goal to the start. If so, it is reported. */
export function shouldReverse(points: readonly Point[], markers: Markers, report: Report): boolean {
  const [first, last] = [points[0], points.at(-1)!];
  const { starts, goals } = filterMarkers(markers, ({ isVague }) => !isVague);
  const computeVote = (endMarkers: readonly Marker[], expectedEnd: Point, oppositeEnd: Point): number => {
    const [expectedDistance, oppositeDistance] = [
      computeMarkerDistance(endMarkers, expectedEnd),
      computeMarkerDistance(endMarkers, oppositeEnd),
    ];
    const weight = endMarkers[0]?.isAnswered ? 2 : 1;
    return Math.min(expectedDistance, oppositeDistance) > NEAR_CELLS
      ? 0
      : weight * Math.sign(oppositeDistance - expectedDistance);
  };
  const vote = computeVote(starts, first, last) + computeVote(goals, last, first);
  const isNearerReversed =
    3 * (computeMarkerDistance(starts, last) + computeMarkerDistance(goals, first)) <
    computeMarkerDistance(starts, first) + computeMarkerDistance(goals, last);
  if (vote > 0 || (vote === 0 && !isNearerReversed)) return false;
  const message = `the path that is drawn from ${roundPoint(first, 2).join(",")} is turned round`;
  if (
    starts[0]?.isAnswered ||
    goals[0]?.isAnswered ||
    (markers.starts.length > 0 && markers.goals.length > 0)
  )
    report.read.push(`${message}, to run from its start to its goal`);
  else warnOfGuess(report, `${message}, since a marker suggests that it was drawn backwards`);
  return true;
}

/** Extends each path of loose waypoints to the markers beyond its ends. Polylines are unchanged. */
export function extendPathsToMarkers(
  paths: readonly EnemyPath[],
  survey: MapSurvey,
  report: Report,
): EnemyPath[] {
  const [{ markers }, { field }] = [survey, survey.frame];
  const isOnMap = ([x, y]: Point): boolean => Math.min(x, y, field.width - x, field.height - y) > 0.1;
  const extendPaths = (
    inputPaths: readonly EnemyPath[],
    candidates: readonly Marker[],
    side: 0 | -1,
  ): EnemyPath[] => {
    const endMarkers = candidates.filter(({ isVague, isAnswered }) => !isVague && !isAnswered);
    const getEnd = (path: EnemyPath): Point => path.points.at(side)!;
    const findNearestPath = (marker: Marker): EnemyPath =>
      least(inputPaths, (path) => getPointDistance(getEnd(path), marker.position))!;
    const extended = inputPaths.flatMap((path) => {
      const end = getEnd(path);
      if (
        !path.isLoose ||
        endMarkers.length === 0 ||
        !isOnMap(end) ||
        computeMarkerDistance(endMarkers, end) <= SAME_CELLS
      )
        return [path];
      const pathMarkers = endMarkers.filter((marker) => findNearestPath(marker) === path);
      return (
        pathMarkers.length > 0
          ? pathMarkers
          : [least(endMarkers, ({ position }) => getPointDistance(position, end))!]
      ).map(({ position, name }) => {
        const line = `${name} is the path's ${side === 0 ? "start" : "goal"}, at ${position.join(",")}`;
        // A lone "spawn" may be the player's.
        report[markers.starts.length > 0 && markers.goals.length > 0 ? "read" : "guessed"].push(line);
        return { ...path, points: side === 0 ? [position, ...path.points] : [...path.points, position] };
      });
    });
    const missed = endMarkers.filter((marker) =>
      extended.every((path) => computeMarkerDistance([marker], getEnd(path)) > NEAR_CELLS),
    );
    warnOfUnusedMarkers(missed, "is at no end of a path", report);
    return extended;
  };
  return extendPaths(extendPaths(paths, markers.starts, 0), markers.goals, -1);
}
