import { Decompress } from "fflate";
import { FormatError } from "./reading.ts";

/** Deflate's ratio is at most about 1000:1, so one chunk of this size exceeds a limit by a few megabytes at most. */
const CHUNK_BYTES = 4096;

/** Decompresses zlib or gzip data. Throws a `FormatError` as soon as the output exceeds `maxBytes`. */
export function inflateWithLimit(compressed: Uint8Array, maxBytes: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((chunk) => {
    if (length + chunk.length > maxBytes)
      throw new FormatError(`it unpacks to more than the ${maxBytes} bytes that it should`);
    pieces.push(chunk);
    length += chunk.length;
  });
  for (let offset = 0; offset < compressed.length; offset += CHUNK_BYTES) {
    stream.push(compressed.subarray(offset, offset + CHUNK_BYTES), offset + CHUNK_BYTES >= compressed.length);
  }
  // Allocating `maxBytes` up front would cost megabytes, and so a full garbage collection, for every few small inputs.
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of pieces) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
