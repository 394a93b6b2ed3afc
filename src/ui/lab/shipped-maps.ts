import type { TrainingMap } from "../../experiments/sea/route-scorer.ts";
import { parseEntities } from "../../formats/sea/entities-file.ts";
import { parseSeaMap } from "../../import/sea-map.ts";

const images = import.meta.glob<string>("../../../assets/maps/*.png", {
  eager: true,
  query: "?inline",
  import: "default",
});
const entityFiles = import.meta.glob("../../../assets/maps/*.entities.json", {
  eager: true,
  import: "default",
});

export interface ShippedMap extends TrainingMap {
  readonly name: string;
}

/** Parses the maps whose file names start with `prefix`, sorted by name. */
export function loadShippedMaps(prefix: "train" | "unseen"): ShippedMap[] {
  return Object.keys(images)
    .filter((path) => path.includes(`/${prefix}-`))
    .sort()
    .map((path) => {
      const bytes = Uint8Array.fromBase64(images[path].split(",")[1]);
      const { chart, start, goal, drawn } = parseSeaMap(bytes);
      const entities = parseEntities(entityFiles[path.replace(/png$/, "entities.json")], chart);
      return { name: path.replace(/^.*\/|\.png$/g, ""), chart, start: start!, goal: goal!, drawn, entities };
    });
}
