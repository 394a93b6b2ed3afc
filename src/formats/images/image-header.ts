import { hasPngSignature } from "fast-png";
import { FormatError } from "../reading.ts";
import { PNG_HEADER_OFFSETS } from "./png-passes.ts";

export interface ImageHeader {
  readonly format: "png" | "jpeg";
  readonly width: number;
  readonly height: number;
  /** For a valid JPEG that neither browsers nor jpeg-js decode: the feature that they lack. */
  readonly unsupportedFeature?: string;
}

const JPEG_START = 0xffd8;
/** The JPEG segments that state a size: all from C0 to CF but the three that hold tables. */
const isFrameMarker = (marker: number): boolean =>
  marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

/** Reads an image's format and size, so that an oversized image can be rejected before it is decoded. */
export function readImageHeader(bytes: Uint8Array): ImageHeader {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (hasPngSignature(bytes) && bytes.length >= PNG_HEADER_OFFSETS.end)
    return {
      format: "png",
      width: view.getUint32(PNG_HEADER_OFFSETS.width),
      height: view.getUint32(PNG_HEADER_OFFSETS.height),
    };
  if (bytes.length < 2 || view.getUint16(0) !== JPEG_START) throw new FormatError("not a PNG or JPEG image");
  // Each segment is FF, its marker and its length, and any number of FFs may pad it.
  for (
    let offset = 2;
    offset + 9 <= bytes.length;
    offset += bytes[offset + 1] === 0xff ? 1 : 2 + view.getUint16(offset + 2)
  ) {
    if (!isFrameMarker(bytes[offset + 1])) continue;
    const unsupportedFeature = findUnsupportedFeature(bytes[offset + 1], bytes[offset + 4]);
    return {
      format: "jpeg",
      width: view.getUint16(offset + 7),
      height: view.getUint16(offset + 5),
      unsupportedFeature,
    };
  }
  throw new FormatError("the JPEG is damaged or cut short");
}

/** @param frameMarker From 0xC0 to 0xCF. 0xC0 to 0xC2 are baseline, extended and progressive Huffman coding. */
function findUnsupportedFeature(frameMarker: number, bitsPerSample: number): string | undefined {
  if (frameMarker > 0xc8) return "arithmetic coding";
  if (frameMarker > 0xc2) return "lossless or hierarchical coding";
  return bitsPerSample === 12 ? "12-bit samples" : undefined;
}
