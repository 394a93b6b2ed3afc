import { Random } from "../../src/planners/core/random.ts";

/** A seeded generator with helpers for random levels, commands and files. */
export class SoakRandom extends Random {
  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + this.nextInt(max - min + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.nextInt(items.length)];
  }

  list<Item>(min: number, max: number, createItem: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(min, max) }, (_, index) => createItem(index));
  }
}
