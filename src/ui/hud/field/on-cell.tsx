import type { VNode } from "preact";
import type { Cell } from "../../../sim/world/level.ts";

/** A box the size of a cell, laid over one. */
export function OnCell({ cell: [column, row], class: name }: { cell: Cell; class: string }): VNode {
  return <div class={`on-cell ${name}`} style={{ "--column": column, "--row": row }} />;
}
