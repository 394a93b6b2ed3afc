import crc32 from "crc-32";
import { decode, type DecodedPng } from "fast-png";
import { zlibSync } from "fflate";
import { inflateWithLimit } from "../inflate.ts";
import { FormatError } from "../reading.ts";

/** The byte offsets of the IHDR fields in a PNG file. */
export const PNG_HEADER_OFFSETS = {
  width: 16,
  height: 20,
  depth: 24,
  colourType: 25,
  interlace: 28,
  end: 33,
};
const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_OVERHEAD_BYTES = 12;
/** The chunks that determine the pixel values. */
const PIXEL_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT"];
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** The seven passes of an interlaced image, as `left`, `top`, the x step `across` and the y step `down`. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** The pixels of an image that lie on one regular grid. */
export interface Pass {
  readonly left: number;
  readonly top: number;
  readonly across: number;
  readonly down: number;
  readonly image: DecodedPng;
}

/**
 * Passes each interlace pass to fast-png as a separate non-interlaced image. Given the whole file, fast-png misreads
 * interlaced pixels of under 8 bits, and inflates any amount of data regardless of the size in the header.
 */
export function decodePasses(bytes: Uint8Array, width: number, height: number): Pass[] {
  const chunks = parseChunks(bytes);
  const [depth, colourType] = [bytes[PNG_HEADER_OFFSETS.depth], bytes[PNG_HEADER_OFFSETS.colourType]];
  const bitsPerPixel = depth * (CHANNELS[colourType] ?? 0);
  if (bitsPerPixel === 0 || bitsPerPixel > 64)
    throw new FormatError(`unsupported PNG header: colour type ${colourType}, bit depth ${depth}`);
  const grids = (bytes[PNG_HEADER_OFFSETS.interlace] === 0 ? [[0, 0, 1, 1]] : ADAM7)
    .filter(([left, top]) => left < width && top < height)
    .map(([left, top, across, down]) => {
      const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
      return {
        left,
        top,
        across,
        down,
        columns,
        rows,
        size: rows * (1 + Math.ceil((columns * bitsPerPixel) / 8)),
      };
    });
  const size = grids.reduce((sum, grid) => sum + grid.size, 0);
  let remainingData = inflateWithLimit(
    concatBytes(
      chunks.filter(({ name }) => name === "IDAT").map(({ chunkBytes }) => chunkBytes.subarray(8, -4)),
    ),
    size,
  );
  if (remainingData.length < size)
    throw new FormatError(`pixels are missing: ${remainingData.length} bytes, expected ${size}`);

  const colourChunks = chunks
    .filter(({ name }) => name === "PLTE" || name === "tRNS")
    .map(({ chunkBytes }) => chunkBytes);
  return grids.map((grid) => {
    const compressedData = zlibSync(remainingData.subarray(0, grid.size), { level: 0 });
    remainingData = remainingData.subarray(grid.size);
    const file = concatBytes([
      bytes.subarray(0, PNG_HEADER_OFFSETS.end),
      ...colourChunks,
      ...createChunk("IDAT", compressedData),
      ...createChunk("IEND", new Uint8Array()),
    ]);
    const header = new DataView(file.buffer);
    header.setUint32(PNG_HEADER_OFFSETS.width, grid.columns);
    header.setUint32(PNG_HEADER_OFFSETS.height, grid.rows);
    header.setUint8(PNG_HEADER_OFFSETS.interlace, 0);
    return { ...grid, image: decode(file, { checkCrc: false }) };
  });
}

function parseChunks(bytes: Uint8Array): { name: string; chunkBytes: Uint8Array }[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = [];
  for (let offset = SIGNATURE_BYTES, name = ""; name !== "IEND";) {
    const end =
      offset +
      CHUNK_OVERHEAD_BYTES +
      (offset + CHUNK_OVERHEAD_BYTES <= bytes.length ? view.getUint32(offset) : 0);
    if (end > bytes.length)
      throw new FormatError(`the chunk at byte ${offset} runs past the file's ${bytes.length} bytes`);
    name = String.fromCharCode(...bytes.subarray(offset + 4, offset + 8));
    const computeChecksum = (name: string): number =>
      crc32.buf(bytes.subarray(offset + 8, end - 4), crc32.bstr(name));
    const isChecksumValid = (name: string): boolean => computeChecksum(name) === view.getInt32(end - 4);
    // If the checksum matches a name in `PIXEL_CHUNKS`, this is that chunk with a corrupted name.
    if (!isChecksumValid(name) && (!isIgnorableChunk(name) || PIXEL_CHUNKS.some(isChecksumValid)))
      throw new FormatError(`CRC mismatch in the chunk at byte ${offset}`);
    chunks.push({ name, chunkBytes: bytes.subarray(offset, end) });
    offset = end;
  }
  return chunks;
}

/** An ancillary chunk, such as a comment or a colour profile, has a name that starts in lower case. */
function isIgnorableChunk(name: string): boolean {
  return /^[a-z][a-zA-Z]{3}$/.test(name) && !PIXEL_CHUNKS.includes(name);
}

/** Its checksum is left blank. */
function createChunk(name: string, data: Uint8Array): Uint8Array[] {
  const chunkHeader = new TextEncoder().encode(`    ${name}`);
  new DataView(chunkHeader.buffer).setUint32(0, data.length);
  return [chunkHeader, data, new Uint8Array(4)];
}

function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}
