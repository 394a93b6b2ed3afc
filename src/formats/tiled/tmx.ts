import { FormatError, quoteText } from "../reading.ts";
import { MAX_COUNTS } from "./document.ts";
import { type Element, parseXml, findRootTag } from "./xml.ts";

const LAYER_TAGS = ["layer", "objectgroup", "imagelayer", "group"];

/** Converts a TMX file to the shape of Tiled's JSON format. */
export function decodeTmx(text: string): object {
  const root = findRootTag(text);
  if (root === "") throw new FormatError("not valid XML: it has no tag");
  const rootDescription = ["tileset", "template"].includes(root)
    ? `a Tiled ${root}`
    : `XML of ${quoteText(root)}`;
  if (root !== "map") throw new FormatError(`this is ${rootDescription}, not a Tiled map`);
  const map = parseXml(text);
  return {
    ...convertFields(map),
    tilesets: findChildren(map, "tileset").map(convertTileset),
    layers: convertLayers(map),
  };
}

/** Converts an external tileset or template to the shape of Tiled's JSON format. Its root tag becomes its `type`. */
export function decodeTmxPart(text: string): object {
  const root = parseXml(text);
  if (root.tag !== "template") return { ...convertTileset(root), type: root.tag };
  const [[tileset], [object]] = [findChildren(root, "tileset"), findChildren(root, "object")];
  return { type: root.tag, tileset: tileset?.attributes, object: object && convertObject(object) };
}

function convertTileset(tileset: Element): object {
  const splitIndices = (text = ""): string[] => (text ? text.split(",", 8).map((item) => item || "-1") : []);
  const getChildAttributes = (parent: Element | undefined, tag: string): Element["attributes"][] =>
    findChildren(parent, tag).map((child) => child.attributes);
  return {
    ...convertFields(tileset),
    ...convertImage(tileset),
    tileoffset: getChildAttributes(tileset, "tileoffset")[0],
    tiles: findChildren(tileset, "tile").map((tile) => ({
      ...convertFields(tile),
      ...convertImage(tile),
      terrain: splitIndices(tile.attributes.terrain),
      animation: getChildAttributes(findChildren(tile, "animation")[0], "frame"),
    })),
    terrains: getChildAttributes(findChildren(tileset, "terraintypes")[0], "terrain"),
    wangsets: findChildren(findChildren(tileset, "wangsets")[0], "wangset").map((set) => ({
      colors: getChildAttributes(set, "wangcolor"),
      wangtiles: getChildAttributes(set, "wangtile").map((tile) => ({
        ...tile,
        wangid: splitIndices(tile.wangid),
      })),
    })),
  };
}

function convertImage(parent: Element): object {
  const [image] = findChildren(parent, "image");
  if (!image) return {};
  const { source, trans: transparentcolor, width: imagewidth, height: imageheight } = image.attributes;
  return {
    image: source,
    imagedata: findChildren(image, "data")[0]?.text,
    transparentcolor,
    imagewidth,
    imageheight,
  };
}

function findChildren(parent: Element | undefined, tag: string): Element[] {
  return parent?.children.filter((child) => child.tag === tag) ?? [];
}

function convertFields(element: Element): object {
  return { ...element.attributes, properties: convertProperties(element) };
}

function convertProperties(element: Element): { name?: string; value: unknown }[] {
  return findChildren(findChildren(element, "properties")[0], "property").map((property) => ({
    value: convertPropertyValue(property),
    ...property.attributes,
  }));
}

/** The value of a list, a class, or a text of several lines. */
function convertPropertyValue(property: Element): unknown {
  const { attributes, children, text } = property;
  if (attributes.type === "list") return children.map((item) => item.attributes);
  if (attributes.type !== "class") return text;
  return Object.fromEntries(convertProperties(property).map(({ name, value }) => [name, value]));
}

function convertLayers(parent: Element): object[] {
  return parent.children
    .filter(({ tag }) => LAYER_TAGS.includes(tag))
    .map((layer) => {
      const [data] = findChildren(layer, "data");
      const chunks = findChildren(data, "chunk").map((chunk) => ({
        ...chunk.attributes,
        data: convertTileData(chunk, data),
      }));
      return {
        ...convertFields(layer),
        ...convertImage(layer),
        ...data?.attributes,
        ...(chunks.length > 0 ? { chunks } : { data: data && convertTileData(data, data) }),
        type: layer.tag === "layer" ? "tilelayer" : layer.tag,
        objects: findChildren(layer, "object").map(convertObject),
        layers: convertLayers(layer),
      };
    });
}

function convertTileData(container: Element, { attributes }: Element): string | string[] {
  return attributes.encoding
    ? container.text
    : findChildren(container, "tile").map((tile) => tile.attributes.gid ?? "0");
}

function convertObject(object: Element): object {
  const parsePoints = (tag: string): object[] | undefined =>
    findChildren(object, tag)[0]
      ?.attributes.points?.trim()
      // One point over the limit is enough for the schema to reject the list.
      .split(/\s+/, MAX_COUNTS.points + 1)
      .filter(Boolean)
      .map((pair) => {
        const [x, ...y] = pair.split(",");
        return { x, y: y.join() };
      });
  return {
    ...convertFields(object),
    polyline: parsePoints("polyline"),
    polygon: parsePoints("polygon"),
    ellipse: findChildren(object, "ellipse").length > 0 || undefined,
    capsule: findChildren(object, "capsule").length > 0 || undefined,
    text: findChildren(object, "text")[0]?.text,
  };
}
