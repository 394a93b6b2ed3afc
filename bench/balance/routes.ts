// Whether a game's creeps spread over several routes.
import { getCreepRoutePoints } from "../../src/bots/game.ts";
import { samplePolyline } from "../../src/sim/navigation/polyline.ts";

/** Routes are compared where they cross these shares of the way from start to goal. */
const SECTIONS = [1 / 3, 1 / 2, 2 / 3];
/** Creeps that cross a section with a wider gap than this between them are on different routes. */
const GAP_CELLS = 1.5;

/** Returns a list that fills with each creep's whole route: the part that it walked, then the part still planned when it died. */
export function recordTracks(match) {
  const { sim, world } = match;
  const [walkedPoints, tracks] = [new Map(), []];
  match.afterTick = () => {
    if (world.tick % 10 !== 0) return;
    for (const creep of world.creeps) walkedPoints.getOrInsert(creep, []).push([creep.x, creep.y]);
  };
  sim.listener = ({ type, creep }) => {
    if (type === "died" || type === "leaked")
      tracks.push({
        lane: creep.lane,
        points: [...(walkedPoints.get(creep) ?? []), ...samplePolyline(getCreepRoutePoints(sim, creep), 0.3)],
      });
  };
  return tracks;
}

/** The share of all creeps that took the second busiest route, at whichever of `SECTIONS` gives the highest share. */
export function computeSecondRouteShare({ lanes }, tracks) {
  const computeRouteShares = (section) =>
    lanes.flatMap(({ start, goal }, lane) => {
      const [dx, dy] = [goal[0] - start[0], goal[1] - start[1]];
      const computeProgress = ([x, y]) => ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy);
      const computeLateralOffset = ([x, y]) =>
        ((y - start[1]) * dx - (x - start[0]) * dy) / Math.hypot(dx, dy);
      const crossings = tracks
        .filter((track) => track.lane === lane)
        .map(({ points }) => computeLateralOffset(points.find((point) => computeProgress(point) >= section)));
      const counts = [];
      crossings
        .sort((a, b) => a - b)
        .forEach((offset, index) =>
          offset - crossings[index - 1] <= GAP_CELLS ? counts[counts.length - 1]++ : counts.push(1),
        );
      return counts.map((count) => count / tracks.length);
    });
  return Math.max(...SECTIONS.map((section) => computeRouteShares(section).sort((a, b) => b - a)[1] ?? 0));
}
