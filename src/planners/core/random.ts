import seedrandom from "seedrandom";

const FRACTION_BITS = 30;
const FRACTION_SCALE = 1 / (1 << FRACTION_BITS);

/** A seeded random stream that is identical in every engine. Adjacent seeds give uncorrelated streams. */
export class Random {
  private readonly int32: () => number;

  constructor(seed: string | number) {
    this.int32 = seedrandom.tychei(String(seed)).int32;
  }

  /** In [0, 1). */
  nextFloat(): number {
    return this.nextBits() * FRACTION_SCALE;
  }

  /** An integer in [0, `count`). */
  nextInt(count: number): number {
    return (this.nextBits() * FRACTION_SCALE * count) | 0;
  }

  nextBoolean(probability: number): boolean {
    return this.nextBits() * FRACTION_SCALE < probability;
  }

  /** `FRACTION_BITS` bits fit in a V8 small integer, which is passed between functions without allocating. */
  private nextBits(): number {
    return this.int32() >>> (32 - FRACTION_BITS);
  }
}
