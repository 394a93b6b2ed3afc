// A long list in a stored file. Each entry is an item, or a block that holds a run of items as compressed JSON.
import { zlibSync } from "fflate";
import * as z from "zod";
import { inflateWithLimit } from "../inflate.ts";
import { decodeJson, FormatError, withErrorContext, MEGABYTE, validate } from "../reading.ts";

/** Items stay plain JSON until a run of them is this long. */
const BLOCK_CHARACTERS = 100_000;
const MAX_BLOCK_BYTES = 16 * MEGABYTE;
/** For all the lists of one file together. */
const MAX_UNPACKED_MEGABYTES = 256;

const blockSchema = z.strictObject({
  /** The length of the items' JSON. */
  bytes: z.int().min(2).max(MAX_BLOCK_BYTES),
  /** That JSON, packed by zlib, in Base64. */
  packed: z.string(),
});
export type Block = z.output<typeof blockSchema>;

/** Keyed by a block's first item. A game is saved repeatedly while its lists only grow, so each block is packed once. */
const blockCache = new WeakMap<object, { block: Block; itemCount: number; lastItem: object }>();

export function packBlock(items: readonly object[]): Block {
  const json = new TextEncoder().encode(JSON.stringify(items));
  return { bytes: json.length, packed: zlibSync(json).toBase64() };
}

/** Packs each run of items that is long enough, and keeps existing blocks. Items must never change in place. */
export function packList<Item extends object>(list: readonly (Item | Block)[]): (Item | Block)[] {
  const entries: (Item | Block)[] = [];
  for (let start = 0, end = 0; start < list.length; start = end) {
    const cached = blockCache.get(list[start]);
    if (cached && list[start + cached.itemCount - 1] === cached.lastItem) {
      entries.push(cached.block);
      end += cached.itemCount;
      continue;
    }
    let length = 0;
    while (length < BLOCK_CHARACTERS && end < list.length && !isBlock(list[end]))
      length += JSON.stringify(list[end++]).length;
    end = Math.max(end, start + 1);
    const run = list.slice(start, end);
    entries.push(...(length < BLOCK_CHARACTERS ? run : [cacheBlock(packBlock(run), run)]));
  }
  return entries;
}

/** The items of a list whose blocks `packBlock` made in this program, and which so need no validation. */
export function expandBlocks<Item extends object>(list: readonly (Item | Block)[]): readonly Item[] {
  if (!list.some(isBlock)) return list as Item[];
  return list.flatMap((entry) => (isBlock(entry) ? unpackBlock(entry as Block) : entry)) as Item[];
}

/** Throws if the blocks among `entries` claim to unpack to more than the limit. Call it before `unpackList`. */
export function assertUnpackedSize(entries: readonly unknown[]): void {
  const bytes = entries.reduce<number>(
    (sum, entry) => sum + (isBlock(entry) ? Math.max(0, Number(entry.bytes)) || 0 : 0),
    0,
  );
  if (bytes > MAX_UNPACKED_MEGABYTES * MEGABYTE)
    throw new FormatError(
      `it unpacks to ${Math.ceil(bytes / MEGABYTE)} MB, and the limit is ${MAX_UNPACKED_MEGABYTES} MB`,
    );
}

/** Returns the validated items. An error names `field`, and the item's index among all items. */
export function unpackList<Item extends object>(
  field: string,
  entries: readonly unknown[],
  itemSchema: z.ZodType<Item>,
  maxLength: number = Infinity,
): Item[] {
  const items: Item[] = [];
  for (const [entryIndex, entry] of entries.entries()) {
    const block = isBlock(entry) ? validate(blockSchema, entry, [field, entryIndex]) : null;
    const start = items.length;
    for (const item of block
      ? withErrorContext(`${field}[${entryIndex}]`, () => unpackBlock(block))
      : [entry]) {
      if (items.length === maxLength)
        throw new FormatError(`Too big: expected at most ${maxLength} items`, [field]);
      items.push(validate(itemSchema, item, [field, items.length]));
    }
    if (block && items.length > start) cacheBlock(block, items.slice(start));
  }
  return items;
}

function isBlock(entry: unknown): entry is { packed: unknown; bytes?: unknown } {
  return entry instanceof Object && "packed" in entry;
}

function cacheBlock(block: Block, items: readonly object[]): Block {
  blockCache.set(items[0], { block, itemCount: items.length, lastItem: items.at(-1)! });
  return block;
}

function unpackBlock({ bytes, packed }: Block): unknown[] {
  let json: Uint8Array;
  try {
    json = inflateWithLimit(Uint8Array.fromBase64(packed), bytes);
  } catch (error) {
    throw error instanceof FormatError ? error : new FormatError("its packed data is damaged");
  }
  const items = decodeJson(json);
  if (!Array.isArray(items)) throw new FormatError("its packed data is not a list");
  return items;
}
