import { sampleHeight } from "../../../editor/heights.ts";
import { type Paint, PAINTS } from "../../../editor/tool-settings.ts";
import { HEX } from "../../../render/art/palette.ts";
import { isWaterAt, type Level, getWaterDetail } from "../../../sim/world/level.ts";
import { PAINT_COLOURS } from "../tool-info.ts";

const PIXELS_PER_CELL = 4;
/** The height change that is drawn fully opaque. */
const OPAQUE_HEIGHT_DELTA = 0.6;
const GROUND_TINT_OPACITY = 0.55;

const COLOURS = Object.fromEntries(
  Object.entries(PAINTS).map(([paint, symbol]) => [symbol, HEX[PAINT_COLOURS[paint as Paint]]]),
);

/**
 * Draws in flat colours where the ground of `level` differs from that of `paintedLevel`, whose image is on screen. A
 * full repaint is too slow for every pointer move. The two levels must be the same size.
 * @param showsGroundTypes Also tints all ground that is not grass.
 */
export function paintGroundChanges(
  canvas: HTMLCanvasElement,
  level: Level,
  paintedLevel: Level,
  showsGroundTypes: boolean,
): void {
  const detail = getWaterDetail(level);
  const scale = detail > 2 ? detail : PIXELS_PER_CELL;
  const image = new ImageData((canvas.width = level.width * scale), (canvas.height = level.height * scale));
  const getSymbolAt = (source: Level, x: number, y: number): string =>
    isWaterAt(source, x, y) ? "~" : source.terrain[Math.floor(y)][Math.floor(x)];
  const isRepainted = level.terrain !== paintedLevel.terrain || level.water !== paintedLevel.water;
  const isSculpted = level.heights !== paintedLevel.heights;
  for (
    let pixelIndex = 0;
    (isRepainted || isSculpted || showsGroundTypes) && pixelIndex < image.width * image.height;
    pixelIndex++
  ) {
    const x = ((pixelIndex % image.width) + 0.5) / scale;
    const y = (Math.floor(pixelIndex / image.width) + 0.5) / scale;
    const setPixel = (colour: number, opacity: number): void =>
      image.data.set([colour >> 16, (colour >> 8) & 255, colour & 255, 255 * opacity], 4 * pixelIndex);
    const symbol = getSymbolAt(level, x, y);
    const heightDelta = isSculpted ? sampleHeight(level, [x, y]) - sampleHeight(paintedLevel, [x, y]) : 0;
    if (isRepainted && symbol !== getSymbolAt(paintedLevel, x, y)) setPixel(COLOURS[symbol], 1);
    else if (showsGroundTypes && symbol !== PAINTS.grass) setPixel(COLOURS[symbol], GROUND_TINT_OPACITY);
    else if (heightDelta !== 0)
      setPixel(heightDelta > 0 ? HEX.snow : HEX.ink, Math.sqrt(Math.abs(heightDelta) / OPAQUE_HEIGHT_DELTA));
  }
  canvas.classList.toggle("soft", !isRepainted && !showsGroundTypes);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
}
