import { PlayerSession } from "../../match/session/player-session.ts";
import { backWithSignals } from "../../match/loop/signal-fields.ts";
import type { Tuning } from "../../sim/world/tuning.ts";
import type { TowerType } from "../../sim/content/towers.ts";
import type { Cell, Level } from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { TICKS_PER_SECOND } from "../../sim/world/time.ts";
import { findTowerAt } from "../../sim/world/world.ts";
import { Race, createRaceLevel } from "./race.ts";

/** As in a game, frame time above this is discarded, so the race slows down. */
const MAX_FRAME_MS = 50;
const TICKS_DEADLINE_MS = 12;

/** A session that passes its frames and clicks to the race. Otherwise each side would run its own number of ticks. */
class RaceSession extends PlayerSession {
  onFrame?: (elapsedMs: number) => void;
  onClick?: (cell: Cell) => void;

  override advanceFrame(elapsedMs: number): void {
    this.onFrame?.(elapsedMs);
    super.advanceFrame(0);
  }

  override click(cell: Cell): void {
    this.onClick?.(cell);
  }
}

/** A race on screen: a session for each side's field, and one clock for both. */
export class RaceView {
  readonly sessions: readonly PlayerSession[];
  readonly race: Race;
  /** A multiple of normal speed. 0 pauses. */
  speed = 1;
  tool: TowerType = "gun";
  /** Why the last click built nothing. */
  refusal: Refusal | null = null;
  /** The share of a tick that has passed since the last whole one. */
  private blend = 0;

  constructor(level: Level, seed: number, tunings: readonly Tuning[], quota: number) {
    const sessions = tunings.map(() => new RaceSession(createRaceLevel(level), seed));
    const matches = sessions.map(({ match }) => match);
    this.race = new Race(matches, tunings, quota);
    this.sessions = sessions;
    backWithSignals<RaceView>(this, "refusal");
    sessions[0].onFrame = (elapsedMs) => this.frame(elapsedMs);
    for (const session of sessions) session.onClick = (cell) => this.click(cell);
  }

  private click(cell: Cell): void {
    this.refusal = null;
    if (findTowerAt(this.sessions[0].match.world, cell)) this.race.sell(cell);
    else this.refusal = this.race.build(this.tool, cell);
  }

  private frame(elapsedMs: number): void {
    const { clock } = this.sessions[0].match.meter;
    const dueTicks = this.blend + (Math.min(elapsedMs, MAX_FRAME_MS) * this.speed * TICKS_PER_SECOND) / 1000;
    const deadline = clock() + TICKS_DEADLINE_MS;
    for (let ticks = Math.floor(dueTicks); ticks > 0; ticks--) {
      this.race.tick();
      if (clock() >= deadline) break;
    }
    this.blend = dueTicks % 1;
    for (const session of this.sessions) [session.loop.blend, session.tool] = [this.blend, this.tool];
  }
}
