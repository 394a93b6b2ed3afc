/**
 * The balance of work granted against work done. A step is atomic, so a grant is seldom spent exactly. Carrying the
 * difference to the next grant makes a search's result depend on the total work, not on how it is sliced.
 */
export class WorkAccount {
  /** Positive for unspent credit, negative for debt. */
  balance = 0;

  /** The overrun that the next grants repay. */
  get debt(): number {
    return Math.max(0, -this.balance);
  }

  deposit(work: number): void {
    if (!(work >= 0)) throw new RangeError(`work must be 0 or more, not ${work}`);
    this.balance += work;
  }

  charge(work: number): void {
    this.balance -= work;
  }

  /** Ends a frame that had `workLeft` of its quota left. An overrun is carried as debt, and unspent work expires. */
  closeFrame(workLeft: number): void {
    this.balance = Math.min(0, workLeft);
  }

  reset(): void {
    this.balance = 0;
  }
}
