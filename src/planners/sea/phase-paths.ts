// Joining the paths of a search's phases into one route.
import type { SearchLists } from "./search-lists.ts";

/** Appends the path that ends at `node`, except its first cell, which `cells` already ends with. */
export function appendPath(cells: number[], { cell, parent }: SearchLists, node: number): void {
  let low = cells.length;
  for (; parent[node] >= 0; node = parent[node]) cells.push(cell[node]);
  // They were pushed from the path's end backwards.
  for (let high = cells.length - 1; low < high; low++, high--) {
    const swapped = cells[low];
    cells[low] = cells[high];
    cells[high] = swapped;
  }
}

/** Removes loops from `cells`, as when one phase enters a bay and the next leaves it. Overwrites `lists`. */
export function eraseLoops(cells: number[], lists: SearchLists): void {
  lists.clear();
  lists.reserve(cells.length);
  const lastVisits = lists.order;
  let hasLoop = false;
  for (let index = 0; index < cells.length; index++) {
    const node = lists.find(cells[index]);
    hasLoop ||= node >= 0;
    lastVisits[node < 0 ? lists.add(cells[index]) : node] = index;
  }
  if (!hasLoop) return;
  let keptCount = 0;
  for (let index = 0; index < cells.length; index = lastVisits[lists.find(cells[index])] + 1)
    cells[keptCount++] = cells[index];
  cells.length = keptCount;
}
