/** Rows with the same keys, as aligned text: the first column to the left, and the rest to the right. */
export function formatTable(rows: readonly object[]): string {
  const formatCell = (value: unknown): string =>
    typeof value === "number" ? String(Math.round(value)) : String(value);
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(formatCell))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const alignCell = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return lines.map((line) => line.map(alignCell).join("  ")).join("\n");
}

/** `rows` must have the same keys. Values are not escaped. */
export function formatCsv(rows: readonly object[]): string {
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => `${row.join()}\n`).join("");
}
