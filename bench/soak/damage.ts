// Ways to damage a file, as fast-check arbitraries of its bytes.
import { crc32, deflateSync, inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { createJsonMutations, createByteSplices } from "../../tests/fixtures/mutations.ts";
import {
  toFileBytes,
  PATH_XML,
  ROAD,
  createRoadLayerXml,
  createTmx,
} from "../../tests/fixtures/tiled-maps.ts";

const EDGE_CASE_NUMBERS = ["", "0", "-1", "1", "0.5", "129", "65536", "4294967296", "1e9", "1e999", "NaN"];

/**
 * Copies of `text` in which one number is replaced by one of `EDGE_CASE_NUMBERS`, leaving the rest of the syntax
 * intact.
 */
function createNumberReplacements(text: string) {
  const parts = text.split(/(\d+(?:\.\d+)?)/);
  return fc
    .tuple(fc.nat((parts.length >> 1) - 1), fc.constantFrom(...EDGE_CASE_NUMBERS))
    .map(([index, number]) => toFileBytes(parts.with(2 * index + 1, number).join("")));
}

const createTruncations = (bytes: Uint8Array) =>
  fc.nat(bytes.length).map((length) => bytes.subarray(0, length));
export const createDamagedBytes = (bytes: Uint8Array) =>
  fc.oneof({ arbitrary: createByteSplices(bytes), weight: 4 }, createTruncations(bytes));
export const createDamagedText = (text: string) =>
  fc.oneof(createDamagedBytes(toFileBytes(text)), createNumberReplacements(text));
export const createDamagedJson = (...files) =>
  fc.oneof(
    ...files.flatMap((file) => [
      createJsonMutations(file).map(toFileBytes),
      createDamagedText(JSON.stringify(file)),
    ]),
  );

/** A PNG that is damaged in one chunk or in its unpacked pixels, with checksums that hide the damage. */
export function createDamagedPng(png: Uint8Array) {
  const [file, chunks] = [Buffer.from(png), []];
  for (let offset = 8; offset < file.length; offset += 12 + file.readUInt32BE(offset))
    chunks.push(file.subarray(offset + 4, offset + 8 + file.readUInt32BE(offset)));
  const encodeInt32 = (value: number) => Buffer.from(Int32Array.of(value).buffer).reverse();
  const frameChunk = (chunk) => [encodeInt32(chunk.length - 4), chunk, encodeInt32(crc32(chunk))];
  const createChunkReplacer = (index) => (chunk) =>
    Buffer.concat([file.subarray(0, 8), ...chunks.with(index, chunk).flatMap(frameChunk)]);
  const dataChunkIndex = chunks.findIndex((chunk) => chunk.toString("latin1", 0, 4) === "IDAT");
  const pixels = createByteSplices(inflateSync(chunks[dataChunkIndex].subarray(4))).map((bytes) =>
    Buffer.concat([toFileBytes("IDAT"), deflateSync(bytes)]),
  );
  const inChunks = chunks.map((chunk, index) => createByteSplices(chunk).map(createChunkReplacer(index)));
  return fc.oneof(createDamagedBytes(png), pixels.map(createChunkReplacer(dataChunkIndex)), ...inChunks);
}

/** A Tiled map whose tiles are damaged after packing. */
export function createDamagedPackedTmx(compression: string, pack) {
  return createDamagedBytes(pack(Uint32Array.from(ROAD))).map((bytes) => {
    const attributes = `encoding="base64" compression="${compression}"`;
    return toFileBytes(
      createTmx(createRoadLayerXml(attributes, Buffer.from(bytes).toString("base64")) + PATH_XML),
    );
  });
}
