/** Thrown for an edit that cannot be applied. `message` is shown to the designer. */
export class RejectedEditError extends Error {}

export function assertBelowLimit(items: readonly unknown[], maxCount: number, pluralNoun: string): void {
  if (items.length >= maxCount)
    throw new RejectedEditError(`There is room for no more than ${maxCount} ${pluralNoun}.`);
}
