/** A gain of less than this fraction of the score does not count as progress. */
const MIN_GAIN_FRACTION = 0.005;

/** Detects that a search has made no progress in `maxAttempts` scores, so that it should restart. */
export class StallDetector {
  /** The best score since this detector was created. */
  bestScore: number;
  private readonly maxAttempts: number;
  private attemptCount = 0;

  constructor(startScore: number, maxAttempts: number) {
    this.bestScore = startScore;
    this.maxAttempts = maxAttempts;
  }

  get hasStalled(): boolean {
    return this.attemptCount >= this.maxAttempts;
  }

  onScored(score: number): void {
    this.attemptCount =
      score - this.bestScore > MIN_GAIN_FRACTION * Math.abs(score) ? 0 : this.attemptCount + 1;
    this.bestScore = Math.max(this.bestScore, score);
  }
}
