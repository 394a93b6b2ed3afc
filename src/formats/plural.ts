/** The form of a noun that goes with a count. */
export function pluralize(count: number, singular: string, plural: string = `${singular}s`): string {
  return count === 1 ? singular : plural;
}

/** "1 lane", "2 lanes"; or with a plural given, "1 life", "2 lives". */
export function formatCount(count: number, singular: string, plural?: string): string {
  return `${count} ${pluralize(count, singular, plural)}`;
}
