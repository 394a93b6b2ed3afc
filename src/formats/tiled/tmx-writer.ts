import { createElement, serializeXml, type XmlNode } from "../xml-writer.ts";

/** These types are the part of Tiled's JSON format that we write. */
export interface PropertyFile {
  readonly name: string;
  readonly type: string;
  readonly value: string | number | boolean;
}

interface ElementFile {
  readonly [attribute: string]: unknown;
  readonly properties: readonly PropertyFile[];
}

export interface ObjectFile extends ElementFile {
  readonly point?: boolean;
  readonly polyline?: readonly { x: number; y: number }[];
}

interface LayerFile extends ElementFile {
  readonly width?: number;
  readonly data?: readonly number[];
  readonly objects?: readonly ObjectFile[];
}

export interface MapFile extends ElementFile {
  readonly tilesets: readonly {
    readonly tiles: readonly { id: number }[];
    readonly [attribute: string]: unknown;
  }[];
  readonly layers: readonly LayerFile[];
}

export interface TileImage {
  readonly png: Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** The tile images are embedded, so the file references no other. */
export function encodeTmx(
  { properties, tilesets, layers, ...attributes }: MapFile,
  getImage: (tileId: number) => TileImage,
): string {
  const tilesetElements = tilesets.map(({ tiles, ...rest }) =>
    createElement(
      "tileset",
      { ...rest, columns: 0 },
      ...tiles.map((tile) => encodeTile(tile, getImage(tile.id))),
    ),
  );
  return serializeXml(
    createElement("?xml", { version: "1.0", encoding: "UTF-8" }),
    createElement(
      "map",
      attributes,
      ...encodeProperties(properties),
      ...tilesetElements,
      ...layers.map(encodeLayer),
    ),
  );
}

function encodeTile(tile: { id: number }, { png, width, height }: TileImage): XmlNode {
  const data = createElement("data", { encoding: "base64" }, png.toBase64());
  return createElement("tile", tile, createElement("image", { format: "png", width, height }, data));
}

function encodeLayer({ type, properties, data, objects = [], ...attributes }: LayerFile): XmlNode {
  if (!data)
    return createElement(
      "objectgroup",
      attributes,
      ...encodeProperties(properties),
      ...objects.map(encodeObject),
    );
  const csv = data.join().replace(new RegExp(`(\\d+,?){${attributes.width}}`, "g"), "$&\n");
  return createElement("layer", attributes, createElement("data", { encoding: "csv" }, `\n${csv}`));
}

function encodeObject({ properties, point, polyline, ...attributes }: ObjectFile): XmlNode {
  const children = encodeProperties(properties);
  if (point) children.push(createElement("point", {}));
  if (polyline)
    children.push(createElement("polyline", { points: polyline.map(({ x, y }) => `${x},${y}`).join(" ") }));
  return createElement("object", attributes, ...children);
}

/** A multi-line value is the element's content, as Tiled writes it. */
function encodeProperties(properties: readonly PropertyFile[]): XmlNode[] {
  const elements = properties.map(({ name, type, value }) =>
    String(value).includes("\n")
      ? createElement("property", { name }, String(value))
      : createElement("property", { name, type, value }),
  );
  return elements.length > 0 ? [createElement("properties", {}, ...elements)] : [];
}
