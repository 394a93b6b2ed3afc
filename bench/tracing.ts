import { readTiledMap } from "../src/formats/tiled/map.ts";
import { importFile } from "../src/import/import-file.ts";
import { interpretMap } from "../src/import/tiled/interpret.ts";
import { createEmptyReport } from "../src/import/report.ts";
import { createAutotiler, createBrushMask, createPaintedMap } from "../tests/fixtures/painted-roads.ts";
import { atMost, quantile, round, type Section } from "./report.ts";

const SIDES = [128, 64, 32];
const ROUND_COUNT = 7;
const ROW_PITCH = 8;
/** Time that is in proportion to the area gives 1. The rest is room for a noisy clock. */
const MAX_GROWTH = 1.25;

/** A road three cells wide that winds over the whole map, so that its length grows with the area. */
function createWindingRoad(side: number) {
  const rows = Array.from({ length: side / ROW_PITCH }, (_, row) => 2 + row * ROW_PITCH);
  const corners = rows.flatMap((y, row) => (row % 2 ? [side - 6, 3] : [3, side - 6]).map((x) => [x, y]));
  corners[0][0] = corners.at(-1)[0] = 0;
  return createBrushMask(3, corners.join(" "));
}

const MAPS = {
  "a layer called road": (side: number) =>
    createPaintedMap(side, side, { ground: () => 1, road: createWindingRoad(side) }),
  "edge tiles in mixed grass, with no names": (side: number) => {
    const tileAt = createAutotiler(createWindingRoad(side), side, side);
    return createPaintedMap(side, side, {
      art: (x, y) => tileAt(x, y) || 1 + (Math.imul(x * 73 + y * y, 0x9e3779b1) >>> 30),
    });
  },
};

function measureMs(run: () => void): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

export function measureTracing(): Section {
  const rows = Object.entries(MAPS).flatMap(([kind, createMap]) => {
    const documents = SIDES.map(createMap);
    const traces = documents
      .map((document) => readTiledMap(document))
      .map((map) => () => {
        if (interpretMap(map, {}, createEmptyReport()).paths.length !== 1)
          throw new Error(`${kind}: expected one path`);
      });
    const firstMs = traces.map(measureMs);
    // Each size is repeated until it has covered the same area, so that all pay for as much garbage collection.
    const measureOverSameArea = (trace, sizeIndex) =>
      measureMs(() => {
        for (let cells = 0; cells < SIDES[0] ** 2; cells += SIDES[sizeIndex] ** 2) trace();
      });
    const rounds = Array.from({ length: ROUND_COUNT }, () => traces.map(measureOverSameArea));
    return SIDES.map((side, sizeIndex) => ({
      map: kind,
      side,
      "first ms": round(firstMs[sizeIndex], 0),
      "µs a cell": round(
        (1000 *
          quantile(
            rounds.map((times) => times[sizeIndex]),
            0.5,
          )) /
          SIDES[0] ** 2,
      ),
      "whole import ms": round(
        measureMs(() => importFile("map.tmj", Buffer.from(JSON.stringify(documents[sizeIndex])))),
        0,
      ),
    }));
  });
  const targets = Object.keys(MAPS).flatMap((kind) => {
    const [large, , small] = rows.filter(({ map }) => map === kind);
    return [
      atMost(`${kind}: first trace of 128 × 128`, large["first ms"], 1000, " ms"),
      atMost(
        `${kind}: time a cell, 128 × 128 over 32 × 32`,
        large["µs a cell"] / small["µs a cell"],
        MAX_GROWTH,
      ),
    ];
  });
  return { title: "Tracing a painted road", rows, targets };
}
