// Converts a draft's validation errors to diagnostics, each with a message for the designer and a location.
import {
  diagnoseClosedLane,
  type LevelDiagnostic,
  diagnoseLanes,
  diagnoseTowers,
  diagnoseWaves,
} from "../formats/level/checks.ts";
import { getBlockedCells, TOWERS } from "../sim/content/towers.ts";
import { createNavigator } from "../sim/navigation/lanes.ts";
import { isOnField, type Level, type Point } from "../sim/world/level.ts";
import type { Leg } from "../sim/navigation/polyline.ts";
import { snapToHalfCell } from "./field-geometry.ts";
import { toCellCentre } from "../sim/navigation/geometry.ts";

/** One entry in the editor's list of errors and warnings. */
export interface Diagnostic {
  /** True for an error, which makes the level unplayable. False for a warning. */
  readonly isError: boolean;
  readonly message: string;
  /** The position of the message's pin on the field. `legs` are the legs that are blocked there. */
  readonly position?: Point;
  readonly legs?: readonly Leg[];
  /** The lane, tower, wave or group that the message is about, as indices into the level. */
  readonly lane?: number;
  readonly tower?: number;
  readonly wave?: number;
  readonly group?: number;
  readonly affectsAllLanes?: true;
}

export function findDraftErrors(draft: Level): Diagnostic[] {
  // The sim caches a sea lane's chart by lane object, and drafts with different water share those objects, so copy them.
  const level = { ...draft, lanes: draft.lanes.map((lane) => ({ ...lane })) };
  const geometryErrors = [...diagnoseLanes(level)];
  const withTowersOnField = { ...level, towers: level.towers.filter(({ cell }) => isOnField(level, cell)) };
  const closedLaneErrors = [...level.lanes.keys()]
    .filter((lane) => geometryErrors.every(({ path }) => path.length > 1 && path[1] !== lane))
    .flatMap((lane) => diagnoseClosedLane(withTowersOnField, lane, withTowersOnField.towers) ?? []);
  return [
    ...(level.lanes.length === 0
      ? [{ isError: true, message: "There is no lane yet for enemies to take." }]
      : []),
    ...[...geometryErrors, ...closedLaneErrors].map((error) => toLaneDiagnostic(withTowersOnField, error)),
    ...[...diagnoseTowers(level, level.towers)].map((error) => toTowerDiagnostic(level, error)),
    ...[...diagnoseWaves(level)].map((error) => toWaveDiagnostic(level, error)),
  ];
}

function toLaneDiagnostic(level: Level, { cause, path }: LevelDiagnostic): Diagnostic {
  const [, lane, field, line, waypointIndex] = path as [string, number?, string?, number?, number?];
  if (lane === undefined) return { isError: true, message: `The lanes ${cause}.`, affectsAllLanes: true };
  const { id, lines, start } = level.lanes[lane];
  const baseDiagnostic = { isError: true, lane };
  if (field === "start" || field === "goal")
    return {
      ...baseDiagnostic,
      message: `The ${field} of “${id}” ${cause}.`,
      position: snapToHalfCell(level, level.lanes[lane][field]),
    };
  if (field === undefined)
    return {
      ...baseDiagnostic,
      message: `“${id}” is closed: ${cause}.`,
      ...createNavigator(level, lane, getBlockedCells(level.towers)).findBlockage(),
    };
  const position = snapToHalfCell(level, line === undefined ? start : lines[line][waypointIndex!]);
  return { ...baseDiagnostic, message: `The ${field} of “${id}”: ${cause}.`, position };
}

function toTowerDiagnostic(level: Level, { cause, path }: LevelDiagnostic): Diagnostic {
  const tower = path[1] as number;
  const { type, cell } = level.towers[tower];
  const message = `A ${TOWERS[type].name.toLowerCase()} cannot stand here: cell ${cause}.`;
  return { isError: true, message, position: snapToHalfCell(level, toCellCentre(cell)), tower };
}

function toWaveDiagnostic(level: Level, { cause, path }: LevelDiagnostic): Diagnostic {
  const [, wave, , group] = path as [string, number?, string?, number?];
  if (wave === undefined) return { isError: true, message: `The crowd ${cause}.` };
  if (group === undefined) return { isError: true, message: `Wave ${wave + 1} ${cause}.`, wave };
  const position = level.lanes.find(({ id }) => id === level.waves[wave].groups[group].lane)?.start;
  return { isError: true, message: `Wave ${wave + 1}, group ${group + 1}: ${cause}.`, position, wave, group };
}
