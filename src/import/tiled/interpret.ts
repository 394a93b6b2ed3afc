// Weighs a map's drawn paths, its painted road and the designer's answers against each other.
import type { Layer, MapObject, TiledMap } from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { buildBackdrop } from "../backdrop.ts";
import { listMaskCells, type Mask } from "../painted/regions.ts";
import { TileIndex } from "../painted/tile-index.ts";
import { traceRoad } from "../painted/trace.ts";
import { type Answers, QuestionError } from "../questions.ts";
import { createEmptyReport, type Report, warnOfGuess } from "../report.ts";
import { computeFrame, computePaintedFrame } from "./framing.ts";
import { readGroundPlan } from "./ground-plan.ts";
import {
  isFollowingRoad,
  isOnRoad,
  type Layout,
  findNamedRoad,
  tracePaintedLayout,
  findAnsweredRoad,
  type MapSurvey,
} from "./layout.ts";
import { findMarkers } from "./markers.ts";
import { extendPathsToMarkers } from "./path-ends.ts";
import type { EnemyPath } from "./path-graph.ts";
import { type Drawing, buildDrawnPaths, readDrawing } from "./paths.ts";
import { inferTileRoles } from "./tile-roles.ts";

export function interpretMap(map: TiledMap, answers: Answers, report: Report): Layout {
  const drawingReport = createEmptyReport();
  const drawing = readDrawing(map, drawingReport);
  const drawnPoints = [
    ...drawing.lines.flatMap(({ points }) => points),
    ...drawing.linked.nodes.map(({ point }) => point),
  ];
  const frame = drawnPoints.length > 0 ? computeFrame(map, drawnPoints) : computePaintedFrame(map);
  const backdrop = buildBackdrop(map.art, [...frame.origin, frame.field.width, frame.field.height], report);
  const createSurvey = (drawn: Iterable<MapObject> | undefined, notes: Report): MapSurvey => {
    const roles = inferTileRoles(map, !drawn);
    const used = new Set<Layer | MapObject>(drawn);
    const tileIndex = new TileIndex(map, frame, roles.byTile, answers);
    tileIndex.backdrop = backdrop;
    const plan = readGroundPlan(map, frame, roles, used, notes);
    return { map, frame, tileIndex, plan, markers: findMarkers(map, frame, roles, answers), answers, used };
  };

  if (drawnPoints.length > 0) {
    const survey = createSurvey(drawing.objects, drawingReport);
    const answeredRoad = findAnsweredRoad(survey, drawingReport);
    const paths = resolveDrawnPaths(survey, drawing, answeredRoad, drawingReport);
    if (paths) {
      for (const key of ["read", "guessed", "leftOut", "warnings"] as const)
        report[key].push(...drawingReport[key]);
      return {
        survey,
        paths,
        namedRoad: answeredRoad ? new Set(listMaskCells(answeredRoad)) : survey.plan.path,
      };
    }
    report.warnings.push(
      "the map's lines or points do not follow its road, so they were not taken for enemy paths",
    );
  }
  return tracePaintedLayout(createSurvey(undefined, report), report);
}

/** Undefined if the road should be traced instead. */
function resolveDrawnPaths(
  survey: MapSurvey,
  drawing: Drawing,
  answeredRoad: Mask | undefined,
  report: Report,
): EnemyPath[] | undefined {
  const [{ markers, used }, { field }] = [survey, survey.frame];
  const paths = extendPathsToMarkers(buildDrawnPaths(survey, drawing, report), survey, report);
  if (paths.length === 0) return undefined;
  for (const { source, isVague, cells } of [...markers.starts, ...markers.goals])
    if (source && !isVague && !cells) used.add(source);
  const road = answeredRoad ?? findNamedRoad(survey);
  if (!road) return paths;
  const offRoadPaths = paths.filter(({ points }) => !isFollowingRoad(field, road, points));
  const isSparse = ({ isLoose, points }: EnemyPath): boolean =>
    !!isLoose && points.every((point) => isOnRoad(field, road, point));
  if (
    offRoadPaths.length === paths.length &&
    (answeredRoad || drawing.isGuess) &&
    !offRoadPaths.every(isSparse)
  )
    return undefined;
  return paths.map((path) => {
    if (!offRoadPaths.includes(path)) return path;
    const from = `the path from ${path.points[0].map(Math.round).join(",")}`;
    const roadPath = isSparse(path) && findPathAlongRoad(survey, road, path.points);
    if (roadPath)
      warnOfGuess(report, `${from} follows the road, where straight lines between its points would leave it`);
    else report.warnings.push(`${from} is mostly off the map's road`);
    return roadPath ? { ...path, points: roadPath } : path;
  });
}

/** The road from a path's first point to its last, if that passes the others. */
function findPathAlongRoad(
  { tileIndex }: MapSurvey,
  road: Mask,
  points: readonly Point[],
): readonly Point[] | undefined {
  const [starts, goals] = [points[0], points.at(-1)!].map((position) => [{ position, radius: 0, name: "" }]);
  try {
    return traceRoad(tileIndex, road, { starts, goals }, createEmptyReport()).paths.find((path) => {
      const near = new Set(tileIndex.field.findCellsNear(path.points, 2.5));
      return points.slice(1, -1).every((point) => near.has(tileIndex.field.toIndex(point)));
    })?.points;
  } catch (error) {
    if (error instanceof QuestionError) return undefined;
    throw error;
  }
}
