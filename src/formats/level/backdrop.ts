import * as z from "zod";
import { type Backdrop, GROUNDS } from "../../sim/world/level.ts";
import { LIMITS } from "../../sim/world/limits.ts";
import { decodeBase64 } from "../base64.ts";
import { readImageHeader } from "../images/image-header.ts";
import { FormatError, withErrorContext } from "../reading.ts";

/** A browser stores about five million characters for a site, and each draft and saved game embeds its whole level. */
export const BACKDROP_LIMITS = { kilobytes: 384, sidePixels: 2048 };

const side = z.int().min(1).max(LIMITS.sideCells);

export const backdropSchema = z.strictObject({
  box: z
    .tuple([z.int(), z.int(), side, side], "expected [left, top, width, height]")
    .describe("[left, top, width, height]: the cells that the picture is stretched over"),
  terrain: z
    .array(z.string().max(LIMITS.sideCells))
    .max(LIMITS.sideCells)
    .optional()
    .describe("The ground that the picture shows in those cells. It is not drawn where the level's differs"),
  picture: z
    .string()
    .max((BACKDROP_LIMITS.kilobytes * 1024 * 4) / 3, `the limit is ${BACKDROP_LIMITS.kilobytes} KB`)
    .regex(
      /^[A-Za-z0-9+/]*={0,2}$/,
      "expected the bytes of a PNG or JPEG file in Base64, and never an address",
    )
    .describe("A PNG or JPEG file, in Base64"),
});

export function validateBackdrop({ box: [, , width, height], terrain, picture }: Backdrop): void {
  const isValidRow = (row: string): boolean =>
    row.length === width && [...row].every((character) => Object.hasOwn(GROUNDS, character));
  if (terrain && (terrain.length !== height || !terrain.every(isValidRow)))
    throw new FormatError(`expected ${height} rows of ${width} grounds, as in its box`, [
      "backdrop",
      "terrain",
    ]);
  withErrorContext("backdrop.picture", () => {
    const bytes = decodeBase64(picture);
    const size = readImageHeader(bytes);
    const maxSide = BACKDROP_LIMITS.sidePixels;
    if (Math.min(size.width, size.height) < 1 || Math.max(size.width, size.height) > maxSide)
      throw new FormatError(`it is ${size.width} × ${size.height}, and a side must be from 1 to ${maxSide}`);
    const endMarker = size.format === "png" ? "IEND" : "\xff\xd9";
    if (!String.fromCharCode(...bytes.subarray(-64)).includes(endMarker))
      throw new FormatError("it is cut short");
  });
}

export function isJpeg({ picture }: Backdrop): boolean {
  return picture.startsWith("/9j/");
}

/** The MIME type comes from the bytes, so a level can never make the page fetch a URL, or show an SVG. */
export function toBackdropDataUrl(backdrop: Backdrop): string {
  return `data:image/${isJpeg(backdrop) ? "jpeg" : "png"};base64,${backdrop.picture}`;
}

export function computeBackdropKilobytes({ picture }: Backdrop): number {
  return Math.ceil((picture.length * 3) / 4 / 1024);
}
