/** Nothing may be scheduled this many ticks ahead, or more. It is a power of two. */
export const TIMELINE_TICKS = 512;

// An event's time is tick × 4 + phase. The phases are in the order in which the rules run them.
const ORDERS = 0;
const CREEP = 1;
const SHOT = 2;
const TOWER = 3;
export const PHASE = { ORDERS, CREEP, SHOT, TOWER } as const;

const SLOT_COUNT = 4 * TIMELINE_TICKS;
const WORD_COUNT = SLOT_COUNT / 32;

/**
 * A rollout's event queue: a timer wheel with a linked list for each time, and a bitmap of the non-empty slots. Each
 * creep, shot and tower has at most one pending event, so the links need no allocation.
 */
export class Timeline {
  /** The time of the last event popped. */
  now = 0;
  private readonly occupied = new Int32Array(WORD_COUNT);
  private readonly heads = new Int32Array(SLOT_COUNT);
  /** By index × 4 + phase. */
  private readonly next: Int32Array;

  /** @param size Greater than every index that will be scheduled. */
  constructor(size: number) {
    this.next = new Int32Array(4 * size);
  }

  clear(): void {
    this.now = 0;
    this.occupied.fill(0);
  }

  scheduleOrders(tick: number): void {
    this.schedule(0, tick, ORDERS);
  }

  scheduleCreep(index: number, tick: number): void {
    this.schedule(index, tick, CREEP);
  }

  scheduleShot(index: number, tick: number): void {
    this.schedule(index, tick, SHOT);
  }

  scheduleTower(index: number, tick: number): void {
    this.schedule(index, tick, TOWER);
  }

  /** Removes the earliest event, sets `now` to its time, and returns its index. The queue must not be empty. */
  popEvent(): number {
    const { occupied, heads } = this;
    let { now } = this;
    let bits = occupied[(now >> 5) & (WORD_COUNT - 1)] >> (now & 31);
    while (bits === 0) {
      now = (now | 31) + 1;
      bits = occupied[(now >> 5) & (WORD_COUNT - 1)];
    }
    this.now = now += 31 - Math.clz32(bits & -bits);
    const slot = now & (SLOT_COUNT - 1);
    const index = heads[slot];
    const nextIndex = (heads[slot] = this.next[(index << 2) | (now & 3)]);
    // `nextIndex >> 31` is all ones if the list is now empty. This avoids an unpredictable branch.
    occupied[slot >> 5] &= ~((nextIndex >> 31) & (1 << (slot & 31)));
    return index;
  }

  private schedule(index: number, tick: number, phase: number): void {
    const slot = ((tick << 2) | phase) & (SLOT_COUNT - 1);
    const word = this.occupied[slot >> 5];
    // An empty slot's `heads` is stale, so the link is then -1.
    this.next[(index << 2) | phase] = this.heads[slot] | (((word >> (slot & 31)) & 1) - 1);
    this.heads[slot] = index;
    this.occupied[slot >> 5] = word | (1 << (slot & 31));
  }
}
