// What a tileset says that its tiles are.
import type { Layer, TiledMap } from "../../formats/tiled/map.ts";
import { hasMatchingLabel, extractPropertyLabels, inferLayerRole, type Role, inferRole } from "./roles.ts";

/** Words for a road that are too loose to overrule the tiles under a drawn path. */
const LOOSE_ROAD = /\b(bridges?|streets?|walkways?|pathing|crossroads?|crossing)\b/;

/** What tiles and tile layers are for. */
export interface TileRoles {
  readonly byTile: ReadonlyMap<number, Role>;
  getLayerRole(layer: Layer): Role | undefined;
}

/**
 * A tile's class always counts, and so do properties that allow or forbid building. With `isThorough`, for a map whose
 * road must be traced, so do its other properties, its Wang colours and its image's name.
 */
export function inferTileRoles(map: TiledMap, isThorough: boolean): TileRoles {
  const inferHintedRole = (labels: readonly string[]): Role | undefined =>
    isThorough
      ? (inferRole(labels) ?? (hasMatchingLabel(labels, LOOSE_ROAD) ? "path" : undefined))
      : undefined;
  const restrictRole = (role: Role | undefined, roles: readonly Role[]): Role | undefined =>
    role && roles.includes(role) ? role : undefined;
  const byTile = new Map<number, Role>();
  for (const tile of new Set([...map.tileTypes.keys(), ...(map.tileDetails?.keys() ?? [])])) {
    const { properties = [], terrains = [], imageName = "" } = map.tileDetails?.get(tile) ?? {};
    const [type, propertyLabels] = [[map.tileTypes.get(tile) ?? ""], extractPropertyLabels(properties)];
    const propertyRole =
      inferHintedRole(propertyLabels) ?? restrictRole(inferRole(propertyLabels), ["spot", "barred", "water"]);
    const colours = terrains.filter(Boolean).map((colour) => inferHintedRole([colour]));
    const isAllWater = colours.length > 0 && colours.every((role) => role === "water");
    const imageRole = restrictRole(inferHintedRole([imageName]), ["path", "water", "forest", "rock"]);
    const visualRole = colours.includes("path") ? "path" : isAllWater ? "water" : imageRole;
    // A road's "edge" tile is road.
    const classRole =
      isThorough && hasMatchingLabel(type, /\b(road|path)\b/) && inferRole(type) === "scenery"
        ? "path"
        : inferRole(type);
    const role =
      classRole ??
      inferHintedRole(type) ??
      (propertyRole === "barred" ? (visualRole ?? propertyRole) : (propertyRole ?? visualRole));
    if (role) byTile.set(tile, role);
  }
  const getLayerRole = (layer: Layer): Role | undefined =>
    inferLayerRole(layer) ?? inferHintedRole([layer.name, ...extractPropertyLabels(layer.properties)]);
  return { byTile, getLayerRole };
}
