import { SingleBar } from "cli-progress";

/** Where standard error is not a terminal, a line is printed this often. */
const LINE_INTERVAL_MS = 5000;
/** `DelayedProgress` shows no bar for work shorter than this. */
const SHOW_DELAY_MS = 1000;

/** Starts a progress bar on standard error. Without a TTY, it prints a line every `LINE_INTERVAL_MS`. */
export function startProgress(total: number, unit: string): SingleBar {
  const bar = createBar(`{bar} {percentage}% · {value}/{total} ${unit} · {eta_formatted} left`);
  bar.start(total, 0);
  return bar;
}

/** A bar for work of unknown length. It appears only if the work turns out to be slow. */
export class DelayedProgress implements Disposable {
  private readonly total: number;
  private readonly bar: SingleBar;
  private readonly showAtMs = performance.now() + SHOW_DELAY_MS;

  constructor(total: number, unit: string) {
    this.total = total;
    this.bar = createBar(`{bar} {value}/{total} ${unit} · {doing}`);
  }

  report(completedCount: number, status: string): void {
    if (this.bar.isActive) this.bar.update(completedCount, { doing: status });
    else if (performance.now() >= this.showAtMs)
      this.bar.start(this.total, completedCount, { doing: status });
  }

  [Symbol.dispose](): void {
    this.bar.stop();
  }
}

function createBar(format: string): SingleBar {
  return new SingleBar({
    format,
    noTTYOutput: true,
    notTTYSchedule: LINE_INTERVAL_MS,
    // Work that never yields to a timer draws the bar itself, every second frame.
    fps: process.stderr.isTTY ? 10 : 2000 / LINE_INTERVAL_MS,
    etaBuffer: 100,
    clearOnComplete: true,
  });
}
