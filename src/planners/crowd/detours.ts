// Operators that search for a topologically different route: through another door or corridor, or past the other side
// of an obstacle. Small mutations never reach one, because every intermediate route is blocked or worse.
import { computeDistance } from "../core/geometry/segment.ts";
import type { Bends, Disc } from "./leg-search.ts";
import type { EvolutionRound } from "./round.ts";
import { findOpenCellNear, Section } from "./section.ts";
import type { Steps } from "./slices.ts";

const EXCLUSION_COUNT = 6;
const VIA_COUNT = 12;
const SHIFT_COUNT = 14;
/** Enough to search all of a 256 × 256 maze. */
const MAX_EXPANSIONS = 40_000;
/** The expansion limit of a search for a partial section is this factor times `section.length` squared. */
const EXPANSIONS_PER_AREA = 8;

/**
 * Excludes a disc on `section` and finds the best path that avoids it, then also excludes a disc on that path, and so
 * on. This finds a narrow second corridor, in which a random cell would seldom lie.
 */
export function* tryExclusionDetours(round: EvolutionRound, section: Section): Steps {
  const { random } = round;
  const { first, last } = section;
  let excludedDiscs: Disc[] = [];
  let latestSection = section;
  for (let attempt = 0; attempt < EXCLUSION_COUNT; attempt++) {
    const { x, y } = latestSection.getPointAt(
      latestSection.length * (random.nextFloat() + random.nextFloat()) * 0.5,
    );
    const maxRadius = Math.min(first.computeDistanceTo(x, y), last.computeDistanceTo(x, y)) - 1;
    const radius = Math.min(maxRadius, 1 + maxRadius * random.nextFloat() * random.nextFloat());
    if (radius <= 0) continue;
    const bends = yield* searchSectionPath(round, section, first.cell, last.cell, [
      ...excludedDiscs,
      { x, y, radius },
    ]);
    if (bends) {
      excludedDiscs = [...excludedDiscs, { x, y, radius }];
      const detour = yield* last.prependInSlices([first.cell, ...bends]);
      latestSection = new Section(detour, 0, detour.length - last.length);
      yield* round.evaluate(yield* section.buildRoute(bends));
    }
    yield;
  }
}

/** Reroutes `section` through random nearby cells, one at a time. This also finds cells that `score` rewards. */
export function* tryRandomVias(round: EvolutionRound, section: Section): Steps {
  const { random } = round;
  const { terrain } = round.context;
  const middle = section.getPointAt(section.length / 2);
  const radius = section.isWhole && random.nextBoolean(0.5) ? Infinity : section.length;
  const pickCoordinate = (centre: number, size: number): number => {
    const low = Math.max(0, centre - radius);
    return low + random.nextFloat() * (Math.min(size, centre + radius) - low);
  };
  for (let attempt = 0; attempt < VIA_COUNT; attempt++) {
    const via = findOpenCellNear(
      terrain,
      pickCoordinate(middle.x, terrain.width),
      pickCoordinate(middle.y, terrain.height),
    );
    yield* tryVia(round, section, via);
  }
}

/** Reroutes the whole route through each of `cells` in turn. */
export function* tryViaCells(round: EvolutionRound, cells: readonly number[]): Steps {
  const section = round.pickSection(true);
  for (const cell of cells) yield* tryVia(round, section, cell);
}

/**
 * Shifts the middle of `section` sideways, by up to the size of the grid. This finds the gap in a long band of hazard,
 * which improves the score only if both ends of the crossing move there together.
 */
export function* tryLateralShifts(round: EvolutionRound, section: Section): Steps {
  const { random, legSearch } = round;
  const { terrain } = round.context;
  const { first, last } = section;
  const margin = (section.length * random.nextFloat()) / 3;
  const ends = [margin, section.length - margin].map((offset) => section.getPointAt(offset));
  const [dx, dy] = [ends[1].x - ends[0].x, ends[1].y - ends[0].y];
  const size = Math.max(terrain.width, terrain.height) / (computeDistance(dx, dy) || 1);
  const triedCells = new Set<number>();
  for (let shift = 0; shift < SHIFT_COUNT; shift++) {
    // Stratified over both sides, and denser near the route.
    const fraction = (2 * (shift + random.nextFloat())) / SHIFT_COUNT - 1;
    const scale = size * fraction * Math.abs(fraction);
    const [from, to] = ends.map(({ x, y }) => findOpenCellNear(terrain, x - dy * scale, y + dx * scale));
    if (from < 0 || to < 0 || triedCells.has(from)) continue;
    triedCells.add(from);
    const entryBends = legSearch.searchLocal(first.cell, from, false);
    const middleBends = entryBends && legSearch.searchLocal(from, to, false);
    const exitBends = middleBends && legSearch.searchLocal(to, last.cell, false);
    if (exitBends)
      yield* round.evaluate(section.replaceBends([...entryBends, from, ...middleBends, to, ...exitBends]));
    yield;
  }
}

function* tryVia(round: EvolutionRound, section: Section, via: number): Steps {
  const { terrain, fieldRoutes } = round.context;
  const { first, last } = section;
  if (!terrain.open[via] || !(yield* fieldRoutes.checkReachability(via))) return;
  const inboundBends = yield* searchSectionPath(round, section, first.cell, via, []);
  // Unless the detour rejoins at `last`, the field supplies the route from `via` to the goal.
  const rejoins = last.next !== null && !section.isWhole;
  const outboundBends =
    inboundBends && (rejoins ? yield* searchSectionPath(round, section, via, last.cell, []) : []);
  const tail =
    outboundBends && (rejoins ? last : terrain.open[via] && (yield* fieldRoutes.buildRoute(via, "taut")));
  if (tail) yield* round.evaluate(yield* section.buildRoute([...inboundBends, via, ...outboundBends], tail));
  yield;
}

function searchSectionPath(
  round: EvolutionRound,
  section: Section,
  from: number,
  to: number,
  excludedDiscs: Disc[],
): Generator<void, Bends> {
  const expansionLimit = section.isWhole ? Infinity : EXPANSIONS_PER_AREA * section.length * section.length;
  const maxExpansions = Math.min(MAX_EXPANSIONS, expansionLimit);
  return round.legSearch.search({ from, to, usesCost: round.usesCost, excludedDiscs, maxExpansions });
}
