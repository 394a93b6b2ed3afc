import { Lattice } from "./land/lattice.ts";
import { getGroundAt, type Level } from "../world/level.ts";

/** The fixed obstacles and waypoints of a level, in the form that the rules use. */
export interface Board {
  /** By cell, row after row: 1 where the ground cannot be walked. */
  readonly impassable: Uint8Array;
  /** By lane. A lane without lines has only its start and its goal. */
  readonly lattices: readonly Lattice[];
}

const boards = new WeakMap<Level, Board>();

/** Cached per level, so that a forecast starts immediately. */
export function getBoard(level: Level): Board {
  return boards.getOrInsertComputed(level, ({ width, height }) => {
    const impassable = Uint8Array.from({ length: width * height }, (_, index) =>
      Number(!getGroundAt(level, [index % width, Math.floor(index / width)]).walkable),
    );
    return { impassable, lattices: level.lanes.map((lane) => new Lattice(lane, impassable, width)) };
  });
}
