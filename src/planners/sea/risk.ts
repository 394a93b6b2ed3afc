import type { Chart } from "../core/geometry/chart.ts";

export const ARC_COUNT = 16;
/** The furthest that a zone can extend, and so the risk at its centre (section II-D). */
export const MAX_ZONE = 16;

/** An object to avoid, in the chart's cells. One that stands on a cell has that cell's x and y. */
export interface Entity {
  readonly x: number;
  readonly y: number;
  /** The direction that it faces. */
  readonly headingX: number;
  readonly headingY: number;
  /** Cells to one unit of zone range; 1 if absent. */
  readonly scale?: number;
  /** Multiplies its risk; 1 if absent. */
  readonly weight?: number;
}

/** The baselines' zones: long ahead and short astern. Every route's cost is scored on these. */
export const STANDARD_ZONES: readonly number[] = [14, 13, 11, 9, 8, 7, 6, 5, 5, 6, 7, 8, 9, 11, 13, 14];

const TAN_ARC = Math.SQRT2 - 1;
/** Risk is quantised to multiples of 1 / `RISK_STEPS`, a binary fraction, so that sums are exact. */
const RISK_STEPS = 16;

/** Equation 4: each arc's range is the mean of its own gene and its two neighbours'. */
export function computeRiskZones(genes: readonly number[]): number[] {
  return genes.map(
    (gene, arc) => (genes[(arc + ARC_COUNT - 1) % ARC_COUNT] + gene + genes[(arc + 1) % ARC_COUNT]) / 3,
  );
}

/** Figure 5: the arc that an offset lies in. Arc 0 starts dead ahead, and they run clockwise. */
export function getArcIndex(ahead: number, starboard: number): number {
  if (starboard < 0 || (starboard === 0 && ahead < 0)) return 8 + getArcIndex(-ahead, -starboard);
  if (ahead <= 0 && starboard > 0) return 4 + getArcIndex(starboard, -ahead);
  if (starboard < ahead) return starboard < TAN_ARC * ahead ? 0 : 1;
  return ahead > TAN_ARC * starboard ? 2 : 3;
}

/** Adds the risk of `entity` to every water cell inside its `zones`. Returns the number of cells visited. */
export function addRisk(risk: Float32Array, chart: Chart, entity: Entity, zones: readonly number[]): number {
  const { headingX, headingY, scale = 1, weight = 1 } = entity;
  const radius = Math.max(...zones) * scale;
  const left = Math.max(0, Math.ceil(entity.x - radius));
  const right = Math.min(chart.width - 1, entity.x + radius);
  const bottom = Math.min(chart.height - 1, entity.y + radius);
  let visitedCount = 0;
  for (let y = Math.max(0, Math.ceil(entity.y - radius)); y <= bottom; y++) {
    for (let x = left, cell = chart.getCell(x, y); x <= right; x++, cell++, visitedCount++) {
      const dx = x - entity.x;
      const dy = y - entity.y;
      if (!chart.water[cell] || dx * dx + dy * dy > radius * radius) continue;
      const distance = Math.sqrt(dx * dx + dy * dy) / scale;
      if (distance > zones[getArcIndex(dx * headingX + dy * headingY, dy * headingX - dx * headingY)])
        continue;
      risk[cell] += Math.round((MAX_ZONE - distance) * weight * RISK_STEPS) / RISK_STEPS;
    }
  }
  return visitedCount;
}

/** By cell: the total risk of `entities`, each with the zones of the 16 `genes`. */
export function createRiskMap(
  chart: Chart,
  entities: readonly Entity[],
  genes: readonly number[],
): Float32Array {
  const risk = new Float32Array(chart.water.length);
  const zones = computeRiskZones(genes);
  for (const entity of entities) addRisk(risk, chart, entity, zones);
  return risk;
}
