import { formatCount } from "../../formats/plural.ts";
import { FormatError } from "../../formats/reading.ts";
import { type Layer, type MapObject, formatLayerLocation, type TiledMap } from "../../formats/tiled/map.ts";
import { computeMeanPoint } from "../../formats/tiled/shapes.ts";
import { type Report } from "../report.ts";
import type { Frame } from "./framing.ts";
import { hasMatchingLabel, type Role, inferObjectRole } from "./roles.ts";
import type { TileRoles } from "./tile-roles.ts";

/** A layer that covers this much of the map is its background, whatever it is called. */
const BACKGROUND_SHARE = 0.9;
/** Cells that areas may cover, counting each time. */
const MAX_COVERED_CELLS = 1 << 20;

const USE_NAMES = {
  spot: "building ground",
  barred: "ground where nothing may be built",
  path: "road",
  water: "water",
  forest: "forest",
  rock: "rock",
  barrier: "rock",
} as const;
type GroundUse = keyof typeof USE_NAMES;
/** What a layer of ground hides, where it lies on top. */
const HIDEABLE: readonly GroundUse[] = ["water", "forest", "rock"];
const GROUND = /\b(ground|grass|land|islands?|terrain|floor|sand|dirt)\b/;

/** The cells that the map gives to each use, and all that have any tile. */
export interface GroundPlan extends Record<GroundUse | "tiled", Set<number>> {
  /** For the spots that a tile's class or property makes: that tile. */
  readonly spotTiles: Map<number, number>;
}

const isUse = (role: Role | undefined): role is GroundUse => role !== undefined && role in USE_NAMES;

/** Reads what the names of layers, tiles and objects say of the ground. What it reads is added to `used`. */
export function readGroundPlan(
  map: TiledMap,
  frame: Frame,
  roles: TileRoles,
  used: Set<Layer | MapObject>,
  report: Report,
): GroundPlan {
  const sets = [...Object.keys(USE_NAMES), "tiled"].map((use) => [use, new Set<number>()]);
  const plan: GroundPlan = { ...Object.fromEntries(sets), spotTiles: new Map() };
  const background = new Set<number>();
  let coveredCount = 0;
  for (const layer of map.layers) {
    const cellsByUse = new Map<GroundUse, Set<number>>();
    const markCell = (use: GroundUse, cell: number): unknown =>
      cellsByUse.getOrInsertComputed(use, () => new Set()).add(cell);
    const layerRole = roles.getLayerRole(layer);
    const isBackground = layer.tiles.length > BACKGROUND_SHARE * frame.field.size;
    const cells = layer.tiles.map((tile) => frame.field.toIndex(frame.toLevelPoint(tile)));
    if (!layerRole && !layer.isHidden && hasMatchingLabel(layer.labels, GROUND))
      removeCoveredCells(layer, cells, plan, report);
    layer.tiles.forEach(([, , tile], index) => {
      const cell = cells[index];
      if (cell < 0) return;
      plan.tiled.add(cell);
      background.delete(cell);
      const [tileRole, inheritedRole] = [roles.byTile.get(tile), isBackground ? undefined : layerRole];
      const role =
        tileRole === "barred" && isUse(inheritedRole) && inheritedRole !== "spot"
          ? inheritedRole
          : (tileRole ?? inheritedRole);
      // Buildable grass often lies under everything, roads and rivers included.
      if (isUse(role) && role !== "spot" && plan.spotTiles.delete(cell)) plan.spot.delete(cell);
      if (tileRole === "spot" && !plan.spot.has(cell)) plan.spotTiles.set(cell, tile);
      else if (role === "spot" && tileRole !== "spot") plan.spotTiles.delete(cell);
      if (isUse(role)) markCell(role, cell);
      // A sea under everything shows only where no later layer covers it.
      else if (isBackground && layerRole === "water") background.add(cell);
    });
    if (cellsByUse.size > 0 || (isBackground && layerRole === "water")) used.add(layer);
    for (const object of layer.objects) {
      const role = inferObjectRole(layer, object);
      const cells = isUse(role) && !used.has(object) ? listCellsUnder(object, role, frame) : [];
      if ((coveredCount += cells.length) > MAX_COVERED_CELLS)
        throw new FormatError(
          `${formatLayerLocation(layer, object)}: the map's areas cover more than ${MAX_COVERED_CELLS} cells in all`,
        );
      for (const cell of cells) markCell(role as GroundUse, cell);
      if (cells.length > 0) used.add(object);
    }
    for (const [use, cells] of cellsByUse) {
      report.read.push(
        `${formatCount(cells.size, "cell")} of ${USE_NAMES[use]} in ${formatLayerLocation(layer)}`,
      );
      for (const cell of cells) plan[use].add(cell);
    }
  }
  if (map.isEmptyGround) plan.tiled.clear();
  for (const cell of background) plan.water.add(cell);
  if (background.size > 0)
    report.read.push(`${formatCount(background.size, "cell")} where a background of water shows`);
  return plan;
}

/** Ground that is painted over most of some water hides it. Over a little of it, it is the shore. */
function removeCoveredCells(layer: Layer, cells: readonly number[], plan: GroundPlan, report: Report): void {
  for (const use of HIDEABLE) {
    const hidden = cells.filter((cell) => plan[use].has(cell));
    if (hidden.length <= plan[use].size / 2) continue;
    for (const cell of hidden) plan[use].delete(cell);
    report.leftOut.push(
      `${formatCount(hidden.length, "cell")} of ${USE_NAMES[use]} under ${formatLayerLocation(layer)}`,
    );
  }
}

/** An area covers the cells whose centres it holds. A spot of about a cell, or less, is the cell under its middle. */
function listCellsUnder(
  { shape, points }: MapObject,
  use: GroundUse,
  { field, toLevelPoint }: Frame,
): number[] {
  if (shape === "text" || shape === "polyline" || (shape === "point" && use !== "spot")) return [];
  const corners = points.map(toLevelPoint);
  const middle = computeMeanPoint(corners);
  const isSmall = corners.every(
    ([x, y]) => Math.max(Math.abs(x - middle[0]), Math.abs(y - middle[1])) <= 0.8,
  );
  // Rounding must not decide the cell of a spot that lies exactly between two.
  const cell = field.toIndex([middle[0] + 1e-6, middle[1] + 1e-6]);
  return isSmall ? [cell].filter((index) => index >= 0) : field.findCellsInside(corners);
}
