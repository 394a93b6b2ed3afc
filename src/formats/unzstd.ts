import { Decompress } from "fzstd";
import { FormatError } from "./reading.ts";

const FRAME_MAGIC = 0xfd2fb528;
const HEADER_BYTES = 9;
/** The window size that RFC 8878 recommends every decoder support. */
const MAX_WINDOW_BYTES = 8 << 20;
/** No encoder's blocks are as small as this, and each one costs a copy of the window. */
const MIN_BLOCK_BYTES = 1024;

/** Decompresses Zstandard data. Throws a `FormatError` as soon as the output exceeds `maxBytes`. */
export function unzstdWithLimit(compressed: Uint8Array, maxBytes: number): Uint8Array {
  assertWindowSizes(compressed);
  const bytes = new Uint8Array(maxBytes);
  let [length, blockCount] = [0, 0];
  new Decompress((block) => {
    if (length + block.length > maxBytes || blockCount++ > 2 + maxBytes / MIN_BLOCK_BYTES)
      throw new FormatError(`it unpacks to more than the ${maxBytes} bytes that it should`);
    bytes.set(block, length);
    length += block.length;
  }).push(compressed, true);
  return bytes.subarray(0, length);
}

/** The decoder allocates the window size that a frame header declares, up to 2 GB. */
function assertWindowSizes(compressed: Uint8Array): void {
  const view = new DataView(compressed.buffer, compressed.byteOffset, compressed.length);
  for (let offset = 0; offset + HEADER_BYTES <= compressed.length; offset++) {
    if (view.getUint32(offset, true) !== FRAME_MAGIC) continue;
    const flags = compressed[offset + 4];
    const [isSingleSegment, contentSizeFlag, hasDictionary] = [flags & 0x20, flags >> 6, flags & 3];
    const contentBytes = [0, 0, view.getUint32(offset + 5, true), Infinity][contentSizeFlag];
    const windowBytes = isSingleSegment ? contentBytes : 2 ** (10 + (compressed[offset + 5] >> 3));
    if (hasDictionary || windowBytes > MAX_WINDOW_BYTES)
      throw new FormatError("it needs a dictionary, or more than 8 MB to unpack");
  }
}
