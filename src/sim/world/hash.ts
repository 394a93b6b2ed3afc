import fnv1a from "@sindresorhus/fnv1a";
import stringify from "fast-json-stable-stringify";
import type { World } from "./world.ts";

/** Up to sixteen hex digits that depend on every bit of every number in plain data, but not on key order. */
export function computeDigest(data: object): string {
  return fnv1a(stringify(data), { size: 64 }).toString(16);
}

export function hashWorld(world: World): string {
  return computeDigest(world).padStart(16, "0");
}
