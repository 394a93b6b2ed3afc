import { inflateWithLimit } from "../inflate.ts";
import { formatCount } from "../plural.ts";
import { formatErrorDetail, FormatError, quoteText, validate } from "../reading.ts";
import { unzstdWithLimit } from "../unzstd.ts";
import { chunkSchema, type LayerDocument, type MapDocument } from "./document.ts";

/** The top four bits of a global tile ID flip and turn the tile. */
export const GID_MASK = 0x0fffffff;
/** Horizontal, vertical and diagonal. The diagonal flip swaps x and y, and comes before the others. */
export const getFlips = (gid: number): boolean[] => [31, 30, 29].map((bit) => ((gid >>> bit) & 1) === 1);
const GID_BYTES = 4;

const DECOMPRESSORS = new Map([
  ["", (bytes: Uint8Array): Uint8Array => bytes],
  ["zlib", inflateWithLimit],
  ["gzip", inflateWithLimit],
  ["zstd", unzstdWithLimit],
]);

export type FlippedTile = readonly [column: number, row: number, gid: number];

/**
 * A layer's tiles, without its offset, and with the flip bits in their IDs.
 * @param consumeLimit Throws if the map would have too many chunks or tiles.
 */
export function readLayerTiles(
  map: MapDocument,
  layer: LayerDocument,
  consumeLimit: (limitName: "chunks" | "tiles", count: number) => void,
): FlippedTile[] {
  const { width = map.width, height = map.height, data } = layer;
  // An empty layer of an infinite map has no chunks at all.
  const isEmpty =
    Number(map.infinite) === 1 && (typeof data === "string" ? !data.trim() : !(data as unknown[])?.length);
  const chunks = layer.chunks ?? (isEmpty ? [] : [{ width, height, data }]);
  consumeLimit("chunks", chunks.length);
  const tiles: FlippedTile[] = [];
  for (const chunk of chunks.map((rawChunk) => validate(chunkSchema, rawChunk))) {
    consumeLimit("tiles", chunk.width * chunk.height);
    decodeTiles(chunk.data, layer, chunk.width * chunk.height).forEach((gid, tileIndex) => {
      if (gid & GID_MASK)
        tiles.push([chunk.x + (tileIndex % chunk.width), chunk.y + Math.floor(tileIndex / chunk.width), gid]);
    });
  }
  return tiles;
}

/** A layer's or a chunk's tile IDs, row after row, with their flips. 0 is no tile. */
function decodeTiles(
  data: string | readonly unknown[],
  layer: LayerDocument,
  tileCount: number,
): Uint32Array {
  const gids = typeof data === "string" ? decodeTileText(data, layer, tileCount) : data;
  if (gids.length !== tileCount)
    throw new FormatError(`has ${formatCount(gids.length, "tile")}, but its size makes ${tileCount}`);
  return Uint32Array.from(gids, (gid, tileIndex) => {
    const digits = typeof gid === "string" || typeof gid === "number" ? String(gid).trim() : typeof gid;
    if (/^\d{1,10}$/.test(digits) && Number(digits) < 2 ** 32) return Number(digits);
    throw new FormatError(`tile ${tileIndex + 1} is ${quoteText(digits)}, which is no tile ID`);
  });
}

function decodeTileText(
  text: string,
  { encoding, compression }: LayerDocument,
  tileCount: number,
): unknown[] {
  if (encoding === "csv") return text.trim().replace(/,$/, "").split(",");
  if (encoding !== "base64")
    throw new FormatError(`unknown encoding ${quoteText(encoding)}; expected csv or base64`);
  const decompress = DECOMPRESSORS.get(compression);
  if (!decompress)
    throw new FormatError(`unknown compression ${quoteText(compression)}; expected zlib, gzip or zstd`);
  let bytes: Uint8Array;
  try {
    bytes = decompress(Uint8Array.fromBase64(text), tileCount * GID_BYTES);
  } catch (error) {
    throw new FormatError(`its ${compression || encoding} data is damaged${formatErrorDetail(error)}`);
  }
  return [...new Uint32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / GID_BYTES))];
}
