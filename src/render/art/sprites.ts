import type { CreepType, Harm } from "../../sim/content/creeps.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import { applySwingPose } from "./pose.ts";

type Upgradable = TowerType | "base" | "spikes" | "boat";

/**
 * The files in assets/sprites, without `.svg`. A file that is named after an enemy or a tower needs no entry here,
 * and `-2` or `-3` marks an upgrade. Sprites are seen from above, and whatever turns is drawn facing +x.
 */
export type SpriteName =
  | CreepType
  | Upgradable
  | `${Upgradable}-${2 | 3}`
  | `armour-${Harm}`
  | TopFormSprite
  | ScenerySprite
  | ("jammed" | "infected" | "seen" | "plaster" | "crown")
  | ("nest" | "keep" | "maelstrom" | "pier" | "bridge" | "trestle");

type TopFormSprite =
  ("gatling" | "rifle") | ("mortar" | "flak") | ("glacier" | "hail") | ("viper" | "gas") | ("lance" | "lens");

type ScenerySprite =
  | ("tree" | "oak" | "rock" | "tuft" | "flowers" | "daisies" | "pebbles")
  | ("willow" | "snag" | "boulder" | "reeds" | "lilies" | "toadstools")
  | ("palm" | "crag" | "marram" | "shells")
  | ("fungus" | "thorn" | "shard" | "bones" | "pods");

export type SpriteImages = Record<SpriteName, HTMLImageElement> & {
  /** For each sprite with `data-swing` elements: its images at the two extremes of the swing. */
  readonly strides: Partial<Record<SpriteName, readonly HTMLImageElement[]>>;
};

const svgFiles = import.meta.glob<string>("../../../assets/sprites/*.svg", {
  eager: true,
  query: "?raw",
  import: "default",
});
const SVG_SOURCES = Object.entries(svgFiles).map(([path, svg]) => [path.replace(/^.*\/|\.svg$/g, ""), svg]);

const toSvgDataUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export const SPRITE_URLS = Object.fromEntries(
  SVG_SOURCES.map(([name, svg]) => [name, toSvgDataUrl(svg)]),
) as Record<SpriteName, string>;

async function loadSvgImage(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = toSvgDataUrl(svg);
  await image.decode();
  return image;
}

export async function loadSprites(): Promise<SpriteImages> {
  const restImages = SVG_SOURCES.map(async ([name, svg]) => [name, await loadSvgImage(svg)]);
  const strides = SVG_SOURCES.filter(([, svg]) => applySwingPose(svg, 1) !== svg).map(async ([name, svg]) => [
    name,
    await Promise.all([loadSvgImage(applySwingPose(svg, 1)), loadSvgImage(applySwingPose(svg, -1))]),
  ]);
  return {
    ...Object.fromEntries(await Promise.all(restImages)),
    strides: Object.fromEntries(await Promise.all(strides)),
  };
}
