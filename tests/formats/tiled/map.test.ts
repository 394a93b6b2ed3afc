import { deflateSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { readTiledMap } from "../../../src/formats/tiled/map.ts";
import { decodeDocument } from "../../../src/import/file-kinds.ts";
import { createJsonMutations, createByteSplices } from "../../fixtures/mutations.ts";
import { expectValidOrFormatError, expectFormatError } from "../../fixtures/format-errors.ts";
import {
  toFileBytes,
  importTestFile,
  createObjectLayer,
  PATH,
  PATH_XML,
  PLAIN_TMJ,
  PLAIN_TMX,
  createPointObject,
  createPolyline,
  ROAD,
  createRoadLayerXml,
  createSquareObject,
  createTileLayer,
  createTmj,
  createTmx,
  WIDTH,
  ZSTD_ROAD,
} from "../../fixtures/tiled-maps.ts";

const RAW_ROAD = Buffer.from(Uint32Array.from(ROAD).buffer);
const COMPRESSED_ROAD = {
  "": RAW_ROAD,
  zlib: deflateSync(RAW_ROAD),
  gzip: gzipSync(RAW_ROAD),
  zstd: ZSTD_ROAD,
};
const PLAIN_LEVEL = importTestFile(PLAIN_TMX).level;

const createCompressedTmx = (compression, bytes) =>
  createTmx(
    createRoadLayerXml(
      `encoding="base64" compression="${compression}"`,
      `\n  ${Buffer.from(bytes).toString("base64")}\n`,
    ) + PATH_XML,
  );
const chunks = [0, 10].map((x) => ({
  x,
  y: 0,
  width: 10,
  height: 12,
  data: ROAD.filter((_, index) => index % WIDTH < 10),
}));
const formatChunkXml = ({ x, data }) => `<chunk x="${x}" y="0" width="10" height="12">${data.join()}</chunk>`;
const reverseKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test("a plain map gives its road, its path and the file's name", () => {
  expect(PLAIN_LEVEL).toMatchObject({
    name: "Test",
    width: 20,
    height: 12,
    lanes: [{ start: [0, 6], goal: [20, 6] }],
  });
  expect(PLAIN_LEVEL.terrain.join("")).toBe(ROAD.map((gid) => (gid ? "=" : ".")).join(""));
});

test.each([
  ["JSON", PLAIN_TMJ],
  [
    "tile elements",
    createTmx(
      createRoadLayerXml("", ROAD.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")) +
        PATH_XML,
    ),
  ],
  ...Object.entries(COMPRESSED_ROAD).flatMap(([compression, bytes]) => [
    [`base64 ${compression} in XML`, createCompressedTmx(compression, bytes)],
    [
      `base64 ${compression} in JSON`,
      createTmj([
        { ...createTileLayer("Road", bytes.toString("base64")), encoding: "base64", compression },
        PATH,
      ]),
    ],
  ]),
  [
    "chunks in XML",
    createTmx(
      createRoadLayerXml('encoding="csv"', chunks.map(formatChunkXml).join("")) + PATH_XML,
      'infinite="1"',
    ),
  ],
  ["chunks in JSON", createTmj([{ type: "tilelayer", name: "Road", chunks }, PATH], { infinite: true })],
  [
    "flipped tiles",
    createTmj([
      createTileLayer(
        "Road",
        ROAD.map((gid, index) => gid && gid + (index % 16) * 2 ** 28),
      ),
      PATH,
    ]),
  ],
  ["a class for a name", createTmj([{ ...createTileLayer("Layer 1", ROAD), class: "road" }, PATH])],
  ["a byte-order mark and CRLF in XML", `\uFEFF${PLAIN_TMX.replaceAll("\n", "\r\n")}`],
  [
    "a byte-order mark and CRLF in JSON",
    `\uFEFF${JSON.stringify(PLAIN_TMJ, null, 1).replaceAll("\n", "\r\n")}`,
  ],
  ["keys in another order", JSON.stringify(PLAIN_TMJ, reverseKeys)],
])("a map with %s reads like the plain one", (_, file) =>
  expect(importTestFile(file).level).toEqual(PLAIN_LEVEL),
);

test("the offsets of nested groups add up, for tiles and for a rotated path", () => {
  const road = createTileLayer("Road", [...ROAD.slice(2 * WIDTH), ...Array(2 * WIDTH).fill(0)]);
  const path = createObjectLayer(
    "Pathway",
    createPolyline(
      [
        [0, 0],
        [0, -20],
      ],
      { x: 0, y: 35, rotation: 90 },
    ),
  );
  const inner = { type: "group", offsetx: -30, offsety: 5, layers: [road, { ...path, offsety: 5 }] };
  expect(
    importTestFile(createTmj([{ type: "group", offsetx: 30, offsety: 15, layers: [inner] }])).level,
  ).toEqual(PLAIN_LEVEL);
});

test("an infinite map at negative coordinates is translated onto the field", () => {
  const moved = chunks.map((chunk) => ({ ...chunk, x: chunk.x - 32, y: -16, data: chunk.data.map(() => 1) }));
  const path = createObjectLayer(
    "path",
    createPolyline([
      [-32, -10],
      [-12, -10],
    ]),
  );
  const { level, read } = importTestFile(
    createTmj([{ type: "tilelayer", chunks: moved }, path], { infinite: true }),
  );
  expect(level).toMatchObject({ width: 20, height: 12, lanes: [{ start: [0, 6], goal: [20, 6] }] });
  expect(read[0]).toContain("tile -32,-16 as cell 0,0");
});

test("an isometric map is imported as top-down, with a warning", () => {
  const { level, warnings } = importTestFile({ ...PLAIN_TMJ, orientation: "isometric", tilewidth: 20 });
  expect(level).toEqual(PLAIN_LEVEL);
  expect(warnings).toEqual([expect.stringContaining("isometric")]);
});

/** A zstd frame of blocks that each repeat one byte 128 K times. */
const createZstdBomb = (window, blockCount) =>
  Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, window, ...Array(blockCount).fill([2, 0, 16, 0]).flat(), 1, 0, 0);
const createNestedGroups = (depth) =>
  depth === 0 ? PATH : { type: "group", layers: [createNestedGroups(depth - 1)] };

test.each([
  ["", "the file is empty"],
  ["hello", "expected a level, a Tiled map"],
  [Buffer.from(PLAIN_TMX, "utf16le").fill(0xff, 0, 1), "not UTF-8 text"],
  [PLAIN_TMX.replace("</layer>", "</lair>"), "line 4: not valid XML"],
  [`\n\n${PLAIN_TMX.replace(/^.*\n/, "").replace("</layer>", "</lair>")}`, "line 5: not valid XML"],
  [PLAIN_TMX.slice(0, 300), "not valid XML"],
  [JSON.stringify(PLAIN_TMJ).slice(0, 300), "not valid JSON"],
  ['<!DOCTYPE map [<!ENTITY a "b">]><map/>', "declares XML entities"],
  ['{\n"layers": [],\n}', /not valid JSON: .*line 3/],
  [createTmj([PATH], { tilesets: [{ name: "art" }] }), 'tileset "art": firstgid: '],
  ['<tileset name="a"/>', "a Tiled tileset, not a Tiled map"],
  [{ type: "tileset", tilewidth: 8 }, "a Tiled tileset, not a Tiled map"],
  [{ ...PLAIN_TMJ, orientation: "hexagonal" }, 'the map is "hexagonal"'],
  [{ ...PLAIN_TMJ, tilewidth: 0 }, "tilewidth: "],
  [
    createTmj([
      createTileLayer(
        "Art",
        ROAD.map(() => 1),
      ),
    ]),
    "it has no enemy path",
  ],
  [
    createTmj([createTileLayer("Road", ROAD.slice(1)), PATH]),
    'layer "Road": has 239 tiles, but its size makes 240',
  ],
  [createTmj([createTileLayer("Road", ROAD.with(2, -1)), PATH]), 'layer "Road": tile 3 is "-1"'],
  [PLAIN_TMX.replace("200,0", "200,x"), 'layer "Pathway", object 1: polyline[1].y: expected a number'],
  [createCompressedTmx("lzma", RAW_ROAD), 'layer "Road": unknown compression "lzma"'],
  [
    createCompressedTmx("zlib", COMPRESSED_ROAD.zlib.subarray(0, 12)),
    'layer "Road": its zlib data is damaged',
  ],
  [
    createTmj([
      createObjectLayer(
        "path",
        createPointObject([1, 1], { id: 4, properties: [{ name: "next", value: 9 }] }),
      ),
    ]),
    'object 4 leads to "9"',
  ],
])("an invalid file is rejected with the location and the cause (%#)", (file, expectedMessage) =>
  expectFormatError(() => importTestFile(file), expectedMessage),
);

test.each([
  [PLAIN_TMX + " ".repeat(8 << 20), "the limit is 8 MB"],
  [{ ...PLAIN_TMJ, width: 129 }, "129 × 12 tiles, and a side must be from 1 to 128"],
  [createTmj([{ ...createTileLayer("a", ""), width: 1e5, height: 1e5 }]), "more than 1048576 tiles"],
  [
    createTmj(
      [
        createObjectLayer(
          "path",
          createPolyline([
            [0, 0],
            [1e6, 0],
          ]),
        ),
      ],
      { infinite: true },
    ),
    "a side must be from 1 to 128",
  ],
  [
    createTmj(
      [
        createObjectLayer(
          "a",
          createPolyline(Array.from({ length: 60 }, (_, index) => [128 * (index % 2), index])),
        ),
      ],
      {
        width: 128,
        height: 128,
      },
    ),
    "cells long in all, and the limit is 5000",
  ],
  [
    createTmj([
      createObjectLayer(
        "path",
        createPointObject([9, 9]),
        ...Array(20)
          .fill([createPointObject([0, 0], { name: "start" }), createPointObject([9, 0], { name: "goal" })])
          .flat(),
      ),
    ]),
    "starts and goals make more than 16 lanes",
  ],
  [createTmj([], { properties: Array(2000).fill(1) }), "properties: Too big"],
  [createTmj([createNestedGroups(40)]), "nested more than 32 deep"],
  [createTmx("<group>".repeat(20_000) + "</group>".repeat(20_000)), /nested/i],
  [createTmj([createObjectLayer("a", ...Array(10_001).fill({}))]), "more than 10000 objects"],
  [createTmj([createObjectLayer("a", ...Array(17).fill(PATH.objects[0]))]), "more than 16 lanes"],
  [createCompressedTmx("gzip", gzipSync(new Uint8Array(20 << 20))), "unpacks to more than the 960 bytes"],
  [createCompressedTmx("zstd", createZstdBomb(0x38, 10_000)), "unpacks to more than the 960 bytes"],
  [createCompressedTmx("zstd", createZstdBomb(0xa0, 1)), "more than 8 MB to unpack"],
])("a map past a limit is rejected (%#)", (file, expectedMessage) =>
  expectFormatError(() => importTestFile(file), expectedMessage),
);

describe("mutated input is imported or rejected:", () => {
  const RUN_COUNT = 200;
  const expectValid = ({ level }) => expect(parseLevel(JSON.parse(JSON.stringify(level)))).toEqual(level);
  const expectTiles = ({ layers }) => expect(layers[0].tiles.length).toBeLessThanOrEqual(ROAD.length);

  test("a JSON map", async () => {
    const createNextProperty = (value) => [{ name: "next", value }];
    const linked = createObjectLayer(
      "way",
      createPointObject([1, 1], { id: 1, properties: createNextProperty(2) }),
      createPointObject([18, 1], { id: 2 }),
    );
    const road = {
      ...createTileLayer("Road", COMPRESSED_ROAD.zlib.toString("base64")),
      encoding: "base64",
      compression: "zlib",
    };
    const layers = [
      road,
      { type: "group", offsetx: 1, layers: [PATH, linked] },
      createObjectLayer("slots", createSquareObject([9, 3], { gid: 1, rotation: 0 })),
    ];
    await expectValidOrFormatError(
      createJsonMutations(createTmj(layers, { infinite: false, tilesets: [{ firstgid: 1 }] })),
      importTestFile,
      expectValid,
      RUN_COUNT,
    );
  });

  test("an XML map", async () => {
    const slotsXml =
      '<objectgroup name="slots"><object x="90" y="30" width="10" height="10"/></objectgroup></map>';
    await expectValidOrFormatError(
      createByteSplices(toFileBytes(createCompressedTmx("zstd", ZSTD_ROAD).replace("</map>", slotsXml))),
      importTestFile,
      expectValid,
      RUN_COUNT,
    );
  });

  test.each(["zlib", "gzip", "zstd"])("%s data", async (compression) => {
    const readCompressedMap = (bytes) =>
      readTiledMap(decodeDocument(createCompressedTmx(compression, bytes)));
    await expectValidOrFormatError(
      createByteSplices(COMPRESSED_ROAD[compression]),
      readCompressedMap,
      expectTiles,
      RUN_COUNT,
    );
  });
});

test("any GIDs round-trip, with their flip flags removed", async () => {
  const gids = fc.array(fc.nat(2 ** 32 - 1), { minLength: ROAD.length, maxLength: ROAD.length });
  const checkRoundTrip = (writtenGids) => {
    const map = readTiledMap(
      decodeDocument(createCompressedTmx("zlib", deflateSync(Uint32Array.from(writtenGids)))),
    );
    const expected = writtenGids.map((gid, index) => [
      index % WIDTH,
      Math.floor(index / WIDTH),
      gid % 2 ** 28,
    ]);
    expect(map.layers[0].tiles).toEqual(expected.filter(([, , gid]) => gid > 0));
  };
  await fc.assert(fc.property(gids, checkRoundTrip), { seed: 1, numRuns: 20 });
});
