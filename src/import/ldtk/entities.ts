// LDtk's entities as the objects of a tile map: markers, areas, paths of points, and links.
import { rollup } from "d3-array";
import type {
  Definitions,
  EntityDocument,
  FieldDocument,
  LayerDocument,
} from "../../formats/ldtk/document.ts";
import { gridPointsSchema, referencesSchema } from "../../formats/ldtk/document.ts";
import { computeEntityBox } from "../../formats/ldtk/project.ts";
import { formatCount } from "../../formats/plural.ts";
import { FormatError, withErrorContext, quoteText, validate } from "../../formats/reading.ts";
import { MAX_COUNTS, type Property } from "../../formats/tiled/document.ts";
import type { MapObject } from "../../formats/tiled/map.ts";
import type { Point } from "../../sim/world/level.ts";
import { getPointDistance, computeCentroid } from "../../sim/navigation/polyline.ts";
import type { Report } from "../report.ts";
import { type Role, inferRole } from "../tiled/roles.ts";
import { isOnPath } from "../tiled/waypoints.ts";

const FORWARD_FIELD = /^(next|link|successor|branch|to($|[^a-z]))/i;
const BACKWARD_FIELD = /prev|from|back|parent/i;
const GOAL_FIELD = /target|dest/i;
/** LDtk shows a list of points in these ways when their order means nothing. */
const UNORDERED_DISPLAYS = ["Points", "PointStar"];

interface Entity {
  readonly document: EntityDocument;
  readonly layer: LayerDocument;
  readonly marker: MapObject & { readonly properties: Property[] };
  readonly role: Role | undefined;
  readonly middle: Point;
  /** Its marker, unless that is only the first point of a path, and the paths and points of its fields. */
  readonly objects: Set<MapObject>;
}

const isList = ({ __type }: FieldDocument): boolean => __type.startsWith("Array<");
const createLink = ({ marker }: Entity): Property => ({ name: "next", type: "object", value: marker.id });

/** Whether the entity neither follows a path nor marks one. */
export function isScenery({ __identifier, fieldInstances }: EntityDocument): boolean {
  return (
    inferRole([__identifier]) !== "path" && !fieldInstances.some(({ __type }) => __type === "Array<Point>")
  );
}

/** The fields that hold one plain value. */
export function convertFieldsToProperties(fields: readonly FieldDocument[]): Property[] {
  return fields
    .filter(({ __value }) => typeof __value !== "object" && __value !== undefined)
    .map(({ __identifier, __value }) => ({ name: __identifier, type: "", value: __value }));
}

export function readEntities(
  layers: readonly LayerDocument[],
  definitions: Definitions,
  cellPixels: number,
  report: Report,
): Map<LayerDocument, MapObject[]> {
  let [entityCount, pointCount, externalLinkCount] = [0, 0, 0];
  const entities = layers.flatMap((layer) =>
    layer.entityInstances.map((document) =>
      createEntity(document, layer, definitions, cellPixels, ++entityCount),
    ),
  );
  const byIid = new Map(entities.map((entity) => [entity.document.iid, entity]));
  const readField = (entity: Entity, field: FieldDocument): void => {
    const values = [field.__value ?? []].flat();
    if ((pointCount += values.length) > MAX_COUNTS.points)
      throw new FormatError(`the level has more than ${MAX_COUNTS.points} points`);
    if (field.__type.includes("EntityRef")) {
      const references = validate(referencesSchema, values).filter((reference) => reference !== null);
      const targets = references.flatMap(({ entityIid }) => byIid.get(entityIid) ?? []);
      if (addReferences(entity, field, targets) && isOnPath(entity.role))
        externalLinkCount += references.length - targets.length;
      return;
    }
    const { __gridSize, __pxTotalOffsetX, __pxTotalOffsetY } = entity.layer;
    const toCells = (index: number, offset: number): number =>
      ((index + 0.5) * __gridSize + offset) / cellPixels;
    const points = validate(gridPointsSchema, values)
      .filter((point) => point !== null)
      .map(({ cx, cy }): Point => [toCells(cx, __pxTotalOffsetX), toCells(cy, __pxTotalOffsetY)]);
    if (points.length === 0) return;
    const isLink = !isList(field) && FORWARD_FIELD.test(field.__identifier);
    const next =
      isLink &&
      entities.find(({ role, middle }) => isOnPath(role) && getPointDistance(middle, points[0]) < 0.75);
    if (next && next !== entity) entity.marker.properties.push(createLink(next));
    else addPoints(entity, field, points, definitions);
  };
  for (const entity of entities) {
    for (const field of entity.document.fieldInstances) {
      const context = `entity ${quoteText(entity.document.__identifier)}, field ${quoteText(field.__identifier)}`;
      if (/^(Array<)?(Point|EntityRef)>?$/.test(field.__type))
        withErrorContext(context, () => readField(entity, field));
    }
  }
  if (externalLinkCount > 0)
    report.warnings.push(
      `the paths have ${formatCount(externalLinkCount, "link")} to other levels, and end there`,
    );
  return rollup(
    entities,
    (group) => group.flatMap(({ objects }) => [...objects]),
    ({ layer }) => layer,
  );
}

function createEntity(
  document: EntityDocument,
  layer: LayerDocument,
  definitions: Definitions,
  cellPixels: number,
  id: number,
): Entity {
  const { left, top, width, height, pivotY } = computeEntityBox(document, layer, definitions);
  const { __identifier, __tags, fieldInstances } = document;
  // A figure that stands on its pivot, and is at most twice as tall as wide, is where its feet are.
  const headHeight = pivotY === 1 && height > width && height <= 2 * width ? height - width : 0;
  const toCells = (x: number, y: number): Point => [(left + x) / cellPixels, (top + y) / cellPixels];
  const points = [
    toCells(0, headHeight),
    toCells(width, headHeight),
    toCells(width, height),
    toCells(0, height),
  ];
  const properties = convertFieldsToProperties(
    fieldInstances.filter((field) => !FORWARD_FIELD.test(field.__identifier)),
  );
  const name = String(properties.find((property) => /^(name|id|label)$/i.test(property.name))?.value ?? "");
  const kinds = fieldInstances
    .filter(({ __type }) => /^\w*Enum\./.test(__type))
    .map(({ __value }) => String(__value ?? ""));
  // As in a "Waypoint" whose "kind" is "Start".
  const ends =
    inferRole([__identifier]) === "path" ? kinds.filter((kind) => isOnPath(inferRole([kind]))) : [];
  const labels = [...ends, __identifier, name, ...kinds, ...__tags];
  const marker = { id, name: name || __identifier, labels, properties, shape: "area" as const, points };
  const role = inferRole(labels) ?? inferRole([layer.__identifier]);
  return { document, layer, marker, role, middle: computeCentroid(points), objects: new Set([marker]) };
}

/** A field of points is a path from `entity`, or else separate markers. */
function addPoints(entity: Entity, field: FieldDocument, points: Point[], definitions: Definitions): void {
  const { document, marker, middle, objects } = entity;
  const [name, fieldRole] = [field.__identifier, inferRole([field.__identifier])];
  const role = fieldRole ?? entity.role;
  const display = definitions.entities
    .find(({ identifier }) => identifier === document.__identifier)
    ?.fieldDefs.find(({ identifier }) => identifier === name)?.editorDisplayMode;
  const isUnordered = role === "spot" || isOnPath(fieldRole) || UNORDERED_DISPLAYS.includes(display ?? "");
  if (isList(field) && (role === "path" || !isUnordered)) {
    objects.add({
      ...marker,
      name: marker.name === document.__identifier ? "" : marker.name,
      labels: [name, ...marker.labels],
      properties: [],
      shape: "polyline",
      points: getPointDistance(middle, points[0]) < 0.75 && points.length > 1 ? points : [middle, ...points],
    });
    if (entity.role !== "start" && entity.role !== "goal") objects.delete(marker);
    return;
  }
  // The target of a door or a lift is not where enemies go.
  const isGoal = !isList(field) && GOAL_FIELD.test(name) && isOnPath(entity.role);
  const labels = [fieldRole ? name : isGoal ? "goal" : "", ...marker.labels];
  for (const point of isList(field) || labels[0] ? points : [])
    objects.add({ id: undefined, name, labels, properties: [], shape: "point", points: [point] });
}

/** Adds `targets` to the entity's properties, as Tiled's links or its list. Returns false if `field` is no part of a path. */
function addReferences({ role, marker }: Entity, field: FieldDocument, targets: Entity[]): boolean {
  const name = field.__identifier;
  const isForward = FORWARD_FIELD.test(name);
  const isPathList = isList(field) && !isForward && inferRole([name]) === "path";
  // A symmetrical reference points back from the goal too.
  if (BACKWARD_FIELD.test(name) || role === "goal" || !(isForward || isPathList || isOnPath(role)))
    return false;
  const links = targets
    .filter(({ role }) => isPathList || isOnPath(role) || (isForward && !role))
    .map(createLink);
  const isOrdered = isPathList || (isList(field) && !isForward && role === "start" && links.length > 2);
  marker.properties.push(...(isOrdered ? [{ name: "path", type: "list", value: links }] : links));
  return true;
}
