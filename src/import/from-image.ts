// Imports a PNG as a sea map or a heightmap. Both may be nearly all black and white, so the shades between decide.
import { MAX_SIDE_PIXELS, computePixelHeight } from "../formats/images/heightmap.ts";
import { decodePng, type PngImage } from "../formats/images/png.ts";
import { FormatError } from "../formats/reading.ts";
import type { Level } from "../sim/world/level.ts";
import { buildHeightmapLevel, spreadEvenly } from "./from-heightmap.ts";
import { buildSeaLevel } from "./from-sea-map.ts";
import type { MapSettings } from "./questions.ts";
import type { Report } from "./report.ts";

const SAMPLES_PER_SIDE = 128;
/** A channel within this distance of 0 or 1 counts as 0 or 1. */
const CHANNEL_TOLERANCE = 0.12;
const MIN_TINT_CHROMA = 0.25;
/** Anti-aliasing leaves shades up to this far from the water. */
const COAST_PIXELS = 2;
/** Fewer shades than this are flat paint. A sea map's marks add some in colour. */
const MIN_SHADES = { grey: 3, coloured: 8 };
/** White that runs off the picture is taken for a river, unless the slopes cover this many times as much. */
const RIVER_SLOPE_RATIO = 4;

interface Sample {
  readonly x: number;
  readonly y: number;
  /** RGB, composited over white. */
  readonly colour: readonly number[];
  readonly isTransparent: boolean;
  readonly isOpaque: boolean;
}

const isWhite = ({ colour }: Sample): boolean => Math.min(...colour) > 1 - CHANNEL_TOLERANCE;
const isBlack = ({ colour }: Sample): boolean => Math.max(...colour) < CHANNEL_TOLERANCE;
const isTinted = ({ colour }: Sample): boolean => Math.max(...colour) - Math.min(...colour) > MIN_TINT_CHROMA;

export function importImage(bytes: Uint8Array, { title, shows }: MapSettings, report: Report): Level {
  if (shows === "tiles")
    throw new FormatError("a picture can be imported as heights or as a sea, but not as tiles");
  const image = decodePng(bytes, MAX_SIDE_PIXELS);
  const { width, height, getPixel } = image;
  const kind = shows ?? classifyImage(image);
  if (!shows)
    report.guessed.push(`the picture shows ${kind === "sea" ? "a sea" : "heights"}, going by its colours`);
  if (kind === "sea") return buildSeaLevel(bytes, title, report);
  if (kind === "photo")
    report.warnings.push("the image is in colour, unlike a heightmap; its brightness is taken for height");
  // Transparent pixels are the sea round an island, unless all are: some tools leave the alpha channel at 0.
  const usesAlpha = sampleImage(image).some(({ x, y }) => getPixel(x, y)[3] > 0);
  const getHeight = (x: number, y: number): number =>
    usesAlpha && getPixel(x, y)[3] === 0 ? 0 : computePixelHeight(image, x, y);
  return buildHeightmapLevel({ width, height, unit: "pixels", getHeight }, title, report);
}

/** A sea map is painted in white, black and pure colours, with little between. A heightmap is all shades of grey. */
export function classifyImage(image: PngImage): "sea" | "heights" | "photo" {
  const samples = sampleImage(image);
  const [white, black, tinted] = [isWhite, isBlack, isTinted].map(
    (test) => samples.filter(test).length / samples.length,
  );
  // Coloured marks make it a sea map, even where a soft brush has left greys along the coast.
  const isPlain = white > 0 && tinted < 0.2 && white + black + tinted > (tinted > 0 ? 0.75 : 0.92);
  if (isPlain && !isIslandHeightmap(image, samples)) return "sea";
  return tinted > 0.05 ? "photo" : "heights";
}

/**
 * The heightmap of an island is mostly its sea, black or transparent, and its only white is a peak. Its shades
 * make broad slopes, where those of a sea map only line the coast.
 */
function isIslandHeightmap(image: PngImage, samples: readonly Sample[]): boolean {
  const opaqueSamples = samples.filter(({ isOpaque }) => isOpaque);
  const whites = opaqueSamples.filter(isWhite);
  const slopes = opaqueSamples.filter((sample) => !isBlack(sample) && !isCoast(image, sample));
  const shades = new Set([...slopes, ...whites.slice(0, 1)].map(({ colour }) => colour.join()));
  if (shades.size < MIN_SHADES[slopes.some(isTinted) ? "coloured" : "grey"]) return false;
  // On a transparent sea, what is black is land.
  const blacks = samples.some(({ isTransparent }) => isTransparent) ? opaqueSamples.filter(isBlack) : [];
  const corners = [samples[0], samples.at(-1)!];
  const isOnEdge = ({ x, y }: Sample): boolean => corners.some((corner) => corner.x === x || corner.y === y);
  const ratio = whites.some(isOnEdge) ? RIVER_SLOPE_RATIO : 1;
  return slopes.length > Math.max(ratio * whites.length, blacks.length / 2);
}

/** Whether the sample is white, or within `COAST_PIXELS` of white. */
function isCoast(image: PngImage, { x, y }: Sample): boolean {
  const getNearbyCoordinates = (middle: number, side: number): number[] =>
    [middle - COAST_PIXELS, middle, middle + COAST_PIXELS].filter(
      (coordinate) => coordinate >= 0 && coordinate < side,
    );
  return getNearbyCoordinates(y, image.height).some((row) =>
    getNearbyCoordinates(x, image.width).some((column) => isWhite(readSample(image, column, row))),
  );
}

function sampleImage(image: PngImage): Sample[] {
  const [xs, ys] = [image.width, image.height].map((side) =>
    spreadEvenly(side, Math.min(side, SAMPLES_PER_SIDE)),
  );
  return ys.flatMap((y) => xs.map((x) => readSample(image, x, y)));
}

function readSample(image: PngImage, x: number, y: number): Sample {
  const [red, green, blue, alpha] = image.getPixel(x, y);
  const colour = [red, green, blue].map((channel) => channel * alpha + 1 - alpha);
  return { x, y, colour, isTransparent: alpha < CHANNEL_TOLERANCE, isOpaque: alpha > 1 - CHANNEL_TOLERANCE };
}
