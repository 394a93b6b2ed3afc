import type { Chart } from "../../planners/core/geometry/chart.ts";
import {
  addRisk,
  getArcIndex,
  ARC_COUNT,
  type Entity,
  MAX_ZONE,
  computeRiskZones,
} from "../../planners/sea/risk.ts";

interface ZoneCell {
  readonly cell: number;
  /** From the boat, in units of zone range. */
  readonly distance: number;
  readonly risk: number;
}

/** The cells in one arc of all the boats, nearest first, as a column for each field. */
interface Arc {
  readonly cells: Int32Array;
  readonly distances: Float64Array;
  readonly risks: Float32Array;
}

/**
 * Equivalent to `createRiskMap`, for fixed boats and thousands of genomes. Each cell's arc, distance and risk are
 * precomputed, so a genome only selects a prefix of each `Arc`.
 */
export class ZoneRisk {
  private readonly arcs: readonly Arc[];
  private readonly risk: Float32Array;

  constructor(chart: Chart, entities: readonly Entity[]) {
    this.risk = new Float32Array(chart.water.length);
    const byArc = Array.from({ length: ARC_COUNT }, (): ZoneCell[] => []);
    for (const entity of entities) {
      const { headingX, headingY, scale = 1 } = entity;
      addRisk(this.risk.fill(0), chart, entity, Array<number>(ARC_COUNT).fill(MAX_ZONE));
      this.risk.forEach((risk, cell) => {
        if (risk === 0) return;
        const [dx, dy] = [chart.getColumn(cell) - entity.x, chart.getRow(cell) - entity.y];
        const arc = getArcIndex(dx * headingX + dy * headingY, dy * headingX - dx * headingY);
        byArc[arc].push({ cell, distance: Math.sqrt(dx * dx + dy * dy) / scale, risk });
      });
    }
    this.arcs = byArc.map((list) => {
      list.sort((a, b) => a.distance - b.distance);
      return {
        cells: Int32Array.from(list, ({ cell }) => cell),
        distances: Float64Array.from(list, ({ distance }) => distance),
        risks: Float32Array.from(list, ({ risk }) => risk),
      };
    });
  }

  /** The risk by cell under these 16 zone genes. The next call overwrites it. */
  computeRiskMap(genes: readonly number[]): Float32Array {
    const map = this.risk.fill(0);
    computeRiskZones(genes).forEach((range, arc) => {
      const { cells, distances, risks } = this.arcs[arc];
      for (let index = 0; index < cells.length && distances[index] <= range; index++)
        map[cells[index]] += risks[index];
    });
    return map;
  }
}
