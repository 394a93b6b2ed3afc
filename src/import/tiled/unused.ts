import { formatCount } from "../../formats/plural.ts";
import { quoteText } from "../../formats/reading.ts";
import { type Layer, type MapObject, formatLayerLocation, type TiledMap } from "../../formats/tiled/map.ts";
import { formatTruncatedList, type Report } from "../report.ts";

/** Says what the map holds that did not go into the level. */
export function reportUnused(map: TiledMap, used: ReadonlySet<Layer | MapObject>, report: Report): void {
  const listUnusedLayerNames = (kind: Layer["kind"]): string[] =>
    map.layers.filter((layer) => layer.kind === kind && !used.has(layer)).map(({ name }) => quoteText(name));
  const [tileLayers, images] = [listUnusedLayerNames("tiles"), listUnusedLayerNames("image")];
  // A grid is only numbers, and has no art to lose.
  if (tileLayers.length > 0 && map.source !== "a grid")
    report.leftOut.push(
      `the art of ${formatCount(tileLayers.length, "tile layer")}: ${formatTruncatedList(tileLayers)}`,
    );
  if (images.length > 0)
    report.leftOut.push(`${formatCount(images.length, "image layer")}: ${formatTruncatedList(images)}`);
  for (const layer of map.layers) {
    const unused = layer.objects.filter((object) => !used.has(object));
    const objectLabels = [...new Set(unused.flatMap(({ labels }) => labels.find(Boolean) ?? []))].map(
      quoteText,
    );
    if (unused.length > 0)
      report.leftOut.push(
        `${formatCount(unused.length, "object")} in ${formatLayerLocation(layer)}${objectLabels.length > 0 ? `: ${formatTruncatedList(objectLabels)}` : ""}`,
      );
    const guessed = layer.objects.filter((object) => object.lacksTemplate && used.has(object));
    if (guessed.length > 0) {
      report.warnings.push(
        `${formatLayerLocation(layer)} has ${formatCount(guessed.length, "object")} whose shape is in a template, each taken as a point; if that is wrong, use Tiled's Detach`,
      );
    }
  }
}
