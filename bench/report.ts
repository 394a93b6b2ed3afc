export interface Target {
  measure: string;
  target: string;
  measured: string;
  /** Null if a confidence interval neither meets nor misses the target. */
  met: boolean | null;
  /**
   * Set where a miss is no regression, and so does not fail the run: the target is a paper's claim, or it depends on
   * the speed of the machine.
   */
  kind?: "paper" | "machine";
}

/** One section of the report: a table of figures, and the targets that they are held to. */
export interface Section {
  title: string;
  rows: Record<string, string | number>[];
  targets: Target[];
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const round = (value: number, digits = 2) => Number(value.toFixed(digits));
export const toPercent = (share: number) => round(100 * share, 1);

export function quantile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function atLeast(measure: string, value: number, target: number, unit = ""): Target {
  return {
    measure,
    target: `≥ ${target}${unit}`,
    measured: `${round(value, 4)}${unit}`,
    met: value >= target,
  };
}

export function atMost(measure: string, value: number, target: number, unit = ""): Target {
  return {
    measure,
    target: `≤ ${target}${unit}`,
    measured: `${round(value, 3)}${unit}`,
    met: value <= target,
    ...(unit === " ms" && { kind: "machine" }),
  };
}

export function printSection({ title, rows, targets }: Section) {
  console.log(`\n${title}`);
  const columns = Object.keys(rows[0]);
  const lines = [columns, ...rows.map((row) => columns.map((column) => String(row[column])))];
  const widths = columns.map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  for (const line of lines) {
    console.log(
      `  ${line.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join("  ")}`,
    );
  }
  for (const target of targets)
    console.log(
      `  ${formatStatus(target).padEnd(9)} ${target.measure}: ${target.measured} (target ${target.target})`,
    );
}

export const isRegression = ({ met, kind }: Target) => met === false && !kind;

function formatStatus({ met, kind }: Target): string {
  if (met === null) return "unsure";
  if (kind === "paper") return met ? "holds" : "fails";
  return met ? "met" : kind === "machine" ? "slow here" : "MISSED";
}
