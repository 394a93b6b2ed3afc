import type { PlayerSession, SessionEvent } from "../../../match/session/player-session.ts";
import type { Point } from "../../../sim/world/level.ts";
import { CREEP_ART } from "../../art/creep-art.ts";
import { HEX } from "../../art/palette.ts";
import { GraphicsLayer } from "../graphics-layer.ts";
import { interpolatePosition } from "../interpolation.ts";
import { getRouteStyle } from "./route-style.ts";
import type { Frame, SpriteFactory } from "../sprite-factory.ts";
import { SpritePool } from "../sprite-pool.ts";
import { bakeStrainBadges } from "../creeps/squad-textures.ts";

const RING_MS = 800;
/** The maximum number of rings per frame, which bounds the drawing cost for a large crowd. */
const MAX_RINGS = 40;
const FLIGHT_MS = 650;
/** How long the mark stays over its new host, and the delay between successive infections. */
const HOLD_MS = 550;
const STAGGER_MS = 160;
const SPORE_CELLS = 0.75;
const ARC_SEGMENT_COUNT = 14;
const MUSTER_RING_TICKS = 45;

/** A strain's transmission between two squads. `from` and `to` are indices into `assault.squads`. */
interface Transmission {
  readonly from: number;
  readonly to: number;
  readonly startMs: number;
}

/**
 * Visualises new orders: rings at the starts during the muster, rings on squads whose orders change, and strain
 * transmissions.
 */
export class OrdersLayer extends GraphicsLayer {
  private readonly pool: SpritePool;
  private readonly spores: Frame[];
  /** When each squad's orders last changed. */
  private readonly changedAtMs = new Map<number, number>();
  private transmissions: Transmission[] = [];

  constructor(sprites: SpriteFactory, session: PlayerSession) {
    super(sprites, session, "marks");
    this.pool = new SpritePool(sprites, "cursor");
    this.spores = bakeStrainBadges(sprites, SPORE_CELLS);
  }

  onEvent(event: SessionEvent, nowMs: number): void {
    if (event.type === "waveStarted") this.transmissions = [];
    if (event.type !== "ordersGiven") return;
    if (!event.isOpening) for (const squad of event.squads) this.changedAtMs.set(squad, nowMs);
    const { squads } = this.session.match.world.assault!;
    const hosts = [...squads.keys()].filter(
      (squadIndex) => !event.infected.includes(squadIndex) && this.findSquadPosition(squadIndex),
    );
    for (const [infectionIndex, to] of event.infected.entries()) {
      // If no other squad carries the strain, `from` is `to`: the mark appears on its first host, and spreads from
      // there.
      const from = hosts.findLast((squadIndex) => squads[squadIndex].strain === squads[to].strain) ?? to;
      // In an opening plan every squad is at its start, so only one mark is shown for each strain.
      if (from === to || !event.isOpening)
        this.transmissions.push({ from, to, startMs: nowMs + infectionIndex * STAGGER_MS });
      hosts.push(to);
    }
  }

  draw(nowMs: number): void {
    this.graphics.clear();
    if (this.session.match.world.assault?.isMustering) this.drawMuster();
    for (const [squad, changeTimeMs] of this.changedAtMs)
      if (nowMs - changeTimeMs >= RING_MS) this.changedAtMs.delete(squad);
    if (this.changedAtMs.size > 0) this.drawRings(nowMs);
    this.transmissions = this.transmissions.filter(({ startMs }) => nowMs - startMs < FLIGHT_MS + HOLD_MS);
    for (const transmission of this.transmissions)
      if (nowMs >= transmission.startMs) this.drawTransmission(transmission, nowMs - transmission.startMs);
    this.pool.endFrame();
  }

  /** Draws shrinking rings at each start that the wave will use. */
  private drawMuster(): void {
    const { graphics, cellPx } = this;
    const { level, world } = this.session.match.sim;
    const phase = this.session.reducesMotion ? 0.25 : world.tick / MUSTER_RING_TICKS;
    for (const lane of new Set(world.assault!.squads.map((squad) => squad.lane))) {
      const [x, y] = level.lanes[lane].start;
      for (const age of [phase % 1, (phase + 0.5) % 1])
        graphics
          .lineStyle(0.08 * cellPx, HEX.coral, age)
          .strokeCircle(x * cellPx, y * cellPx, (2 - 1.4 * age) * cellPx);
    }
  }

  private drawRings(nowMs: number): void {
    const { graphics, cellPx } = this;
    const { match, loop, reducesMotion } = this.session;
    const changedCreeps = match.world.creeps.filter(({ squad }) => this.changedAtMs.has(squad!));
    for (const creep of changedCreeps.slice(0, MAX_RINGS)) {
      const age = reducesMotion ? 0.2 : Math.max(0, nowMs - this.changedAtMs.get(creep.squad!)!) / RING_MS;
      const [x, y] = interpolatePosition(creep, loop.blend);
      const radiusCells = CREEP_ART[creep.type].sizeCells / 2 + 0.7 * age;
      graphics.lineStyle(0.09 * cellPx, getRouteStyle(match.world, creep).colour, 1 - age * age);
      graphics.strokeCircle(x * cellPx, y * cellPx, radiusCells * cellPx);
    }
  }

  /** Moves the strain's mark along an arc to its new host. With reduced motion, the arc and the mark are static. */
  private drawTransmission({ from, to }: Transmission, ageMs: number): void {
    const { graphics, cellPx } = this;
    const { match, reducesMotion } = this.session;
    const end = this.findSquadPosition(to);
    if (!end) return;
    const { look, colour } = getRouteStyle(match.world, { ...match.world.assault!.squads[to], squad: to });
    if (look === undefined) return;
    const [x, y] = this.findSquadPosition(from) ?? end;
    const arcHeightCells = 0.8 + 0.15 * Math.hypot(end[0] - x, end[1] - y);
    const getArcPoint = (fraction: number): [number, number] => [
      (x + (end[0] - x) * fraction) * cellPx,
      (y + (end[1] - y) * fraction - 4 * arcHeightCells * fraction * (1 - fraction)) * cellPx,
    ];
    const flightProgress = reducesMotion ? 1 : Math.min(1, ageMs / FLIGHT_MS);
    const holdProgress = reducesMotion ? 0 : Math.max(0, ageMs - FLIGHT_MS) / HOLD_MS;
    if (from !== to) {
      graphics.lineStyle(0.08 * cellPx, colour, 0.9 * (1 - holdProgress)).beginPath();
      for (let step = 0; step <= ARC_SEGMENT_COUNT; step++)
        graphics.lineTo(...getArcPoint((flightProgress * step) / ARC_SEGMENT_COUNT));
      graphics.strokePath();
    }
    if (holdProgress > 0)
      graphics
        .fillStyle(colour, 0.5 * (1 - holdProgress))
        .fillCircle(...getArcPoint(1), (0.5 + holdProgress) * cellPx);
    this.pool.drawSprite(
      this.spores[look].texture.key,
      ...getArcPoint(flightProgress),
      1 - 0.5 * holdProgress,
    );
  }

  /**
   * The position of the squad's first creep, or its lane's start if none is on the field yet. Null once the squad has
   * gone.
   */
  private findSquadPosition(squadIndex: number): Point | null {
    const { match, loop } = this.session;
    const { world, level } = match.sim;
    const creep = world.creeps.find((candidate) => candidate.squad === squadIndex);
    if (creep) return interpolatePosition(creep, loop.blend);
    const arrival = world.arrivals.find((candidate) => candidate.squad === squadIndex);
    return arrival ? level.lanes[arrival.lane].start : null;
  }
}
