import type { Waypoint } from "./waypoint.ts";

const SHARD_BITS = 12;

/** Routes by their first cell. It is sharded, because a single large `Map` takes milliseconds to rehash. */
export class RouteCache {
  private readonly shards: (Map<number, Waypoint> | undefined)[] = [];

  constructor(goal: Waypoint) {
    this.add(goal);
  }

  get(cell: number): Waypoint | undefined {
    return this.shards[cell >> SHARD_BITS]?.get(cell);
  }

  add(route: Waypoint): void {
    (this.shards[route.cell >> SHARD_BITS] ??= new Map()).set(route.cell, route);
  }
}
