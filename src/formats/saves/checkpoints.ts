// Checkpoints as a replay stores them. Waves that are called early join one assault, whose lists of squads and
// deaths keep growing. So a stored world omits the entries of those lists that the checkpoint before it has.
import * as z from "zod";
import type { Assault } from "../../sim/waves/state.ts";
import type { World } from "../../sim/world/world.ts";
import { FormatError, boundedList } from "../reading.ts";
import { MAX_SQUADS } from "./assault-schema.ts";
import { worldSchema } from "./world-schema.ts";

/** The world as a wave was about to start. */
export interface Checkpoint {
  /** The index of that wave's `startWave` among the replay's commands. */
  readonly command: number;
  readonly world: World;
}

const SHARED_LISTS = ["squads", "deaths"] as const satisfies (keyof Assault)[];

const indexSchema = z.int().min(0).max(MAX_SQUADS);
/** In rising order. Each range includes its start, and excludes its end. */
const rangesSchema = boundedList(z.tuple([indexSchema, indexSchema]), MAX_SQUADS);
type Range = [start: number, end: number];

export const storedWorldSchema = z.strictObject({
  world: worldSchema,
  /** By list of `world.assault`: the indices whose entries are omitted, because they are as in the previous checkpoint. */
  omitted: z.partialRecord(z.enum(SHARED_LISTS), rangesSchema).optional(),
});
type StoredWorld = z.output<typeof storedWorldSchema>;

export const storedCheckpointSchema = storedWorldSchema.extend({ command: z.int().min(0) });
type StoredCheckpoint = z.output<typeof storedCheckpointSchema>;

/** A checkpoint's predecessor never changes, so its stored form is computed once. That also lets `packList` cache it. */
const storedForms = new WeakMap<Checkpoint, StoredCheckpoint>();

export function toStoredCheckpoints(checkpoints: readonly Checkpoint[]): StoredCheckpoint[] {
  return checkpoints.map((checkpoint, index) =>
    storedForms.getOrInsertComputed(checkpoint, () => ({
      command: checkpoint.command,
      ...toStoredWorld(checkpoint.world, checkpoints[index - 1]),
    })),
  );
}

export function fromStoredCheckpoints(storedCheckpoints: readonly StoredCheckpoint[]): Checkpoint[] {
  let previous: Checkpoint | undefined;
  return storedCheckpoints.map((stored, index) => {
    previous = { command: stored.command, world: fromStoredWorld(stored, previous, ["checkpoints", index]) };
    // A version 1 checkpoint omits nothing, so its stored form is not worth keeping.
    if (stored.omitted) storedForms.set(previous, stored);
    return previous;
  });
}

export function toStoredWorld(world: World, previous: Checkpoint | undefined): StoredWorld {
  const stored: StoredWorld = { world };
  for (const list of SHARED_LISTS) {
    const ranges: Range[] = [];
    const entries = world.assault?.[list]?.filter((entry, index) => {
      if (JSON.stringify(entry) !== JSON.stringify(previous?.world.assault?.[list]?.[index])) return true;
      if (ranges.at(-1)?.[1] === index) ranges.at(-1)![1]++;
      else ranges.push([index, index + 1]);
      return false;
    });
    if (ranges.length === 0) continue;
    stored.omitted = { ...stored.omitted, [list]: ranges };
    stored.world = { ...world, assault: { ...stored.world.assault!, [list]: entries } };
  }
  return stored;
}

/** The result shares entries with `previous`, so play on a `copyWorld` of it. `path` leads to `stored` in its file. */
export function fromStoredWorld(
  { world, omitted = {} }: StoredWorld,
  previous: Checkpoint | undefined,
  path: readonly PropertyKey[],
): World {
  for (const list of SHARED_LISTS) {
    if (!omitted[list]) continue;
    const entries = restoreShared<object>(
      world.assault?.[list],
      previous?.world.assault?.[list],
      omitted[list],
    );
    if (!entries)
      throw new FormatError("does not fit this world and the checkpoint before", [...path, "omitted", list]);
    world = { ...world, assault: { ...world.assault!, [list]: entries } };
  }
  return world;
}

/** Returns null if `ranges` are out of order, or reach past either list. */
function restoreShared<Entry>(
  storedEntries: readonly Entry[] | undefined,
  previous: readonly Entry[] | undefined,
  ranges: readonly Range[],
): Entry[] | null {
  if (!storedEntries || !previous) return null;
  const entries: Entry[] = [];
  let storedIndex = 0;
  for (const [start, end] of ranges) {
    while (entries.length < start && storedIndex < storedEntries.length)
      entries.push(storedEntries[storedIndex++]);
    if (entries.length !== start || end > previous.length) return null;
    while (entries.length < end) entries.push(previous[entries.length]);
  }
  return entries.concat(storedEntries.slice(storedIndex));
}
