/** The file name, without extension, for a level called `name`. In `levels/` it is also the level's ID. */
export const toFileStem = (name: string): string =>
  name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-") ?? "level";
