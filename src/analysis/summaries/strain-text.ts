// Short descriptions of a strain's effect on its hosts.
import { distance } from "../../sim/navigation/geometry.ts";
import type { Level, Point } from "../../sim/world/level.ts";
import { computeCentroid } from "../../sim/navigation/polyline.ts";
import { decodeStrainTiming } from "../../ai/wave-search/timing-genes.ts";
import type { Formation } from "../../sim/waves/orders.ts";
import type { LivingStrain } from "../../sim/waves/state.ts";
import { SECONDS_PER_TICK } from "../../sim/world/time.ts";
import { MIN_SHOWN_HALT_TICKS } from "./shown-plan.ts";
import { formatTraitName } from "./trait-text.ts";

/**
 * A route is described as on one side if its mean offset from its lines' centres is at least this fraction of their
 * half-length.
 */
const SIDE_THRESHOLD = 0.35;

const FORMATION_TEXT: Record<Formation, string | null> = {
  closed: "bunches up",
  tight: "closes ranks",
  listed: null,
  loose: "spreads out",
};

/** Such as "1.5 s". */
export function formatTicksAsSeconds(ticks: number): string {
  return `${Number((ticks * SECONDS_PER_TICK).toFixed(1))}\u00a0s`;
}

/** Such as "Keeps north, leaves at 6 s, bunches up". Each host clamps these values to its own limits. */
export function describeStrain(level: Level, strain: LivingStrain): string {
  // Every squad with a trait is a host of that trait's strain, regardless of route and timing.
  if (strain.trait) return `Wears ${formatTraitName(strain.trait)}`;
  const { departureTicks, formation, ...waits } = decodeStrainTiming(strain);
  const { id, lines } = level.lanes[strain.lane];
  const haltTicks = lines.length > 0 ? (waits.haltTicks ?? 0) : 0;
  const pauseTicks = waits.pauseTicks ?? 0;
  const phrases = [
    describeRoute(lines, strain),
    departureTicks !== null &&
      (departureTicks > 0 ? `leaves at ${formatTicksAsSeconds(departureTicks)}` : "leaves at once"),
    formation !== null && FORMATION_TEXT[formation],
    haltTicks >= MIN_SHOWN_HALT_TICKS && `halts ${formatTicksAsSeconds(haltTicks)}`,
    pauseTicks >= MIN_SHOWN_HALT_TICKS && `pauses ${formatTicksAsSeconds(pauseTicks)}`,
  ].filter(Boolean);
  const text = phrases.join(", ") || "changes little";
  return level.lanes.length > 1 ? `On ${id}: ${text}` : text[0].toUpperCase() + text.slice(1);
}

function describeRoute(lines: readonly (readonly Point[])[], { line, route }: LivingStrain): string | null {
  const offsets = route.flatMap((gene, geneIndex): Point[] => {
    const points = lines[line + geneIndex];
    if (!points?.[gene] || points.length < 2) return [];
    const [midX, midY] = computeCentroid(points);
    const radius = Math.max(...points.map(([x, y]) => distance(x - midX, y - midY)));
    return [[(points[gene][0] - midX) / radius, (points[gene][1] - midY) / radius]];
  });
  if (offsets.length === 0) return null;
  const [east, south] = computeCentroid(offsets);
  if (distance(east, south) >= SIDE_THRESHOLD) {
    if (Math.abs(east) > Math.abs(south)) return east > 0 ? "keeps east" : "keeps west";
    return south > 0 ? "keeps south" : "keeps north";
  }
  const meanOffset = offsets.reduce((sum, offset) => sum + distance(...offset), 0) / offsets.length;
  return meanOffset < SIDE_THRESHOLD ? "keeps to the middle" : "changes sides";
}
