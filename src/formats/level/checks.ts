import { getBlockedCells, hasAlternative, type TowerForm, TOWERS } from "../../sim/content/towers.ts";
import { LANE_MODULES, createNavigator } from "../../sim/navigation/lanes.ts";
import {
  type Cell,
  getGroundAt,
  GROUNDS,
  isOnField,
  isSandbox,
  type Level,
  type Point,
  getWaterDetail,
} from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { findPatrolBeat } from "../../sim/navigation/sea/patrol.ts";
import { fitsLane } from "../../sim/waves/waves.ts";
import { formatCount } from "../plural.ts";
import { FormatError } from "../reading.ts";
import { validateBackdrop } from "./backdrop.ts";

type Path = readonly (string | number)[];
type Towers = readonly (TowerForm & { readonly cell: Cell })[];

/** An error that makes a level unplayable. A parser throws the first, and the editor shows them all. */
export interface LevelDiagnostic {
  readonly cause: string;
  /** The path of the invalid field. */
  readonly path: Path;
}

/** Throws unless `level`, which matches the schema, is also playable. The cheap checks come first. */
export function validateLevel(level: Level): void {
  validateGrids(level);
  throwFirstDiagnostic(diagnoseLanes(level));
  throwFirstDiagnostic(diagnoseTowers(level, level.towers));
  throwFirstDiagnostic(diagnoseWaves(level));
  assertLanesOpen(level, level.towers, []);
}

/** Throws unless the terrain, water, heights and backdrop are well formed, which every other check relies on. */
export function validateGrids(level: Level): void {
  validateTerrain(level);
  validateWater(level);
  validateHeights(level);
  if (level.backdrop) validateBackdrop(level.backdrop);
}

export function validateTowerCells(level: Level, towers: Towers, path: Path): void {
  throwFirstDiagnostic(diagnoseTowers(level, towers, path));
}

export function validateTowerForms(forms: readonly TowerForm[], path: Path): void {
  throwFirstDiagnostic(diagnoseTowerForms(forms, path));
}

export function assertLanesOpen(level: Level, towers: Towers, path: Path): void {
  level.lanes.forEach((_, lane) => {
    const diagnostic = diagnoseClosedLane(level, lane, towers);
    if (diagnostic) throw new FormatError(diagnostic.cause, [...path, ...diagnostic.path]);
  });
}

function throwFirstDiagnostic(diagnostics: Iterable<LevelDiagnostic>): void {
  for (const { cause, path } of diagnostics) throw new FormatError(cause, path);
}

function validateTerrain({ terrain, width, height }: Level): void {
  if (terrain.length !== height) {
    throw new FormatError(`has ${formatCount(terrain.length, "row")}, but height is ${height}`, ["terrain"]);
  }
  terrain.forEach((row, y) => {
    if (row.length !== width)
      throw new FormatError(`has ${formatCount(row.length, "cell")}, but width is ${width}`, ["terrain", y]);
    const x = [...row].findIndex((character) => !Object.hasOwn(GROUNDS, character));
    if (x < 0) return;
    const knownGrounds = Object.entries(GROUNDS).map(([character, { name }]) => `"${character}" ${name}`);
    const cause = `unknown ground ${JSON.stringify([...row][x])} in column ${x}; expected ${knownGrounds.join(", ")}`;
    throw new FormatError(cause, ["terrain", y]);
  });
}

function validateWater(level: Level): void {
  const { water, width, height } = level;
  if (!water) return;
  const detail = getWaterDetail(level);
  const maxDetail = Math.min(LIMITS.waterDetail, Math.floor(LIMITS.waterSide / Math.max(width, height)));
  if (!Number.isInteger(detail) || detail > maxDetail) {
    throw new FormatError(
      `has ${formatCount(water.length, "row")}; expected from 1 to ${maxDetail} times the height of ${height}`,
      ["water"],
    );
  }
  water.forEach((row, y) => {
    const throwError = (cause: string): never => {
      throw new FormatError(cause, ["water", y]);
    };
    if (row.length !== width * detail)
      throwError(`has ${formatCount(row.length, "mark")}, but ${detail} to a cell makes ${width * detail}`);
    const x = row.search(/[^~.]/);
    if (x >= 0)
      throwError(`unknown mark ${JSON.stringify(row[x])} in column ${x}; expected "~" water, "." land`);
  });
}

function validateHeights({ heights }: Level): void {
  const raggedRowIndex = heights?.findIndex((row) => row.length !== heights[0].length) ?? -1;
  if (raggedRowIndex < 0) return;
  throw new FormatError(
    `has ${heights![raggedRowIndex].length} heights, but the first row has ${heights![0].length}`,
    ["heights", raggedRowIndex],
  );
}

export function* diagnoseLanes({ lanes, width, height }: Level): Generator<LevelDiagnostic> {
  function* diagnosePoint([x, y]: Point, path: Path): Generator<LevelDiagnostic> {
    if (x < 0 || y < 0 || x > width || y > height)
      yield { cause: `[${x}, ${y}] is off the ${width} × ${height} field`, path };
  }
  let legCount = 0;
  for (const [lane, { id, kind, start, goal, lines }] of lanes.entries()) {
    if (!LANE_MODULES[kind].hasLines && lines.length > 0)
      yield { cause: `a ${kind} lane has none`, path: ["lanes", lane, "lines"] };
    if (lanes.findIndex((otherLane) => otherLane.id === id) < lane)
      yield { cause: `another lane is already called "${id}"`, path: ["lanes", lane, "id"] };
    yield* diagnosePoint(start, ["lanes", lane, "start"]);
    yield* diagnosePoint(goal, ["lanes", lane, "goal"]);
    if (start[0] === goal[0] && start[1] === goal[1])
      yield { cause: "is the same point as the start", path: ["lanes", lane, "goal"] };
    for (const [line, points] of lines.entries()) {
      for (const [index, point] of points.entries())
        yield* diagnosePoint(point, ["lanes", lane, "lines", line, index]);
      legCount += points.length * (lines[line - 1]?.length ?? 1);
    }
    legCount += lines.at(-1)?.length ?? 1;
  }
  if (legCount > LIMITS.legs)
    yield { cause: `have ${legCount} legs, and the limit is ${LIMITS.legs}`, path: ["lanes"] };
}

export function* diagnoseTowers(
  level: Level,
  towers: Towers,
  path: Path = ["towers"],
): Generator<LevelDiagnostic> {
  const occupiedCells = new Set<string>();
  const findPlacementError = ({ type, cell }: Towers[number]): string | null => {
    if (!isOnField(level, cell)) return `is off the ${level.width} × ${level.height} field`;
    if (!getGroundAt(level, cell).walkable) return `is ${getGroundAt(level, cell).name}`;
    if (occupiedCells.has(cell.join())) return "already holds a tower";
    if (TOWERS[type].launchesBoat && !findPatrolBeat(level, cell))
      return "has no open water beside it for a boat, on a level with a sea lane";
    return null;
  };
  for (const [index, tower] of towers.entries()) {
    const cause = findPlacementError(tower);
    if (cause) yield { cause: `[${tower.cell.join(", ")}] ${cause}`, path: [...path, index, "cell"] };
    occupiedCells.add(tower.cell.join());
  }
  yield* diagnoseTowerForms(towers, path);
}

function* diagnoseTowerForms(forms: readonly TowerForm[], path: Path): Generator<LevelDiagnostic> {
  for (const [index, form] of forms.entries()) {
    if (form.isAlternative && !hasAlternative(form))
      yield {
        cause: `a ${form.type} of level ${form.level} has only one form`,
        path: [...path, index, "isAlternative"],
      };
  }
}

export function* diagnoseWaves(level: Level): Generator<LevelDiagnostic> {
  if (!isSandbox(level) && level.crowd > 0)
    yield { cause: "is for sandboxes, but this level has waves", path: ["crowd"] };
  const ids = level.lanes.map((lane) => lane.id);
  const expectedText = ids.length > 0 ? `; expected ${ids.map((id) => `"${id}"`).join(", ")}` : "";
  for (const [wave, { groups }] of level.waves.entries()) {
    for (const [group, { creep, lane }] of groups.entries()) {
      const index = ids.indexOf(lane);
      if (index >= 0 && fitsLane(level, creep, index)) continue;
      const cause =
        index < 0
          ? `no lane is called "${lane}"${expectedText}`
          : `"${lane}" is a ${level.lanes[index].kind} lane, which the ${creep} cannot take`;
      yield { cause, path: ["waves", wave, "groups", group, "lane"] };
    }
    const creepCount = groups.reduce((sum, group) => sum + group.count, 0);
    if (creepCount > LIMITS.creepsPerWave)
      yield {
        cause: `has ${creepCount} creeps, and the limit is ${LIMITS.creepsPerWave}`,
        path: ["waves", wave],
      };
  }
}

/** Returns a diagnostic if `lane` has no open route, or else null. The lane and `towers` must lie on the field. */
export function diagnoseClosedLane(level: Level, lane: number, towers: Towers): LevelDiagnostic | null {
  const navigator = createNavigator(level, lane, getBlockedCells(towers));
  if (navigator.isOpen) return null;
  const path = ["lanes", lane];
  const closure = navigator.findClosure?.();
  if (closure) return { cause: closure.cause, path: closure.end ? [...path, closure.end] : path };
  const cause = createNavigator(level, lane, []).isOpen ? "towers block" : "water, rock or forest blocks";
  return { cause: `${cause} every route from start to goal`, path };
}
