import { type CreepRow, CREEPS, DRAWN_FIRE_RANK, SHIELD_DELAY_SECONDS } from "../../sim/content/creeps.ts";
import { getCreepRow, getTraitCostFactor, type Trait } from "../../sim/content/traits.ts";
import { SECONDS_PER_TICK, TICKS_PER_SECOND } from "../../sim/world/time.ts";
import type { Creep } from "../../sim/world/world.ts";
import type { Leg } from "./legs.ts";
import type { RolloutSquad } from "./squad.ts";
import { computeChilledSpeed, rechargeShield } from "../../sim/combat/formulas.ts";

/** Later than any tick of a rollout. */
const NEVER = 1 << 29;
const SHIELD_DELAY_TICKS = SHIELD_DELAY_SECONDS * TICKS_PER_SECOND;

/**
 * A creep in a rollout. It is not moved tick by tick: its position is a linear function of the tick until its next
 * event, and poison and shield are updated only when it is hit. Ticks count from the snapshot.
 * A field that will hold fractions is initialised to 0.5, here and in `RolloutSquad` and `RolloutTower`. An integer
 * would change the object's hidden class later, and V8 would deoptimise the code.
 */
export class RolloutCreep {
  /** The position is (`x` + `vx` × tick, `y` + `vy` × tick), which is `legDistance` + `speed` × tick along `leg`. */
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  legDistance = 0.5;
  speed = 0.5;
  /** The distance to the goal that targeting uses is `cellsLeft` − `speed` × tick. */
  cellsLeft = 0.5;
  /** The tick at which it died or leaked, or at which its current poison will kill it. */
  goneTick = NEVER;
  life = 0.5;
  shield = 0.5;
  poisonPerTick = 0.5;
  poisonEndTick = 0;
  /** The tick up to which poison damage has been subtracted from `life`. */
  poisonAppliedTick = 0;
  /** The last tick before its shield starts to recharge. */
  calmTick = 0;
  chill = 0.5;
  chillEndTick = 0;
  /** The first tick in which it moves again. */
  waitEndTick = 0;
  /** When it enters, if it has yet to. */
  entryTick = 0;
  /** Its index in `Battlefield.onField`: -1 before it enters, and -2 after its removal. */
  slot = -1;
  leg: Leg;
  /** The index of the next entry of `leg.marks`. */
  markIndex = 0;
  /** The genes that it was last steered by, or null while it keeps its own route. */
  genes: ArrayLike<number> | null = null;
  carrier: RolloutCreep | null = null;
  /** The fields from here to `takesChill` depend on the trait, and on whether the creep is cured. */
  trait: Trait | undefined = undefined;
  isCurable = false;
  fullLife = 0.5;
  fullShield = 0.5;
  cellsPerTick = 0.5;
  takesPierce = 0.5;
  takesBlast = 0.5;
  takesPoison = 0.5;
  takesBeam = 0.5;
  takesChill = 0.5;

  readonly index: number;
  readonly squad: RolloutSquad;
  readonly firstLeg: Leg;
  /** The real creep as it was at the snapshot, or null if it had yet to enter. */
  readonly source: Creep | null;
  /** Added to its rank as a target. */
  readonly rankOffset: number;
  readonly isQueen: boolean;
  readonly livesTaken: number;
  readonly infectsWithinCells: number;
  readonly isShip: boolean;

  constructor(index: number, squad: RolloutSquad, firstLeg: Leg, source: Creep | null) {
    const row = CREEPS[squad.source.type];
    this.leg = firstLeg;
    this.index = index;
    this.squad = squad;
    this.firstLeg = firstLeg;
    this.source = source;
    this.setTrait(undefined, false);
    this.rankOffset = row.drawsFire ? DRAWN_FIRE_RANK : 0;
    this.isQueen = row.isQueen === true;
    this.livesTaken = row.livesTaken;
    this.infectsWithinCells = row.infectsWithinCells ?? 0;
    this.isShip = row.radiansPerSecond !== undefined;
  }

  /** Restores the state at the snapshot, which is the end of tick -1. */
  reset(snapshotTick: number): void {
    const { source } = this;
    const { trait, isCured = false } = source ?? this.squad.source;
    if (trait || this.trait) this.setTrait(trait, isCured);
    this.leg = this.firstLeg;
    this.markIndex = 0;
    this.slot = -1;
    this.genes = this.carrier = null;
    this.legDistance = this.speed = 0;
    this.goneTick = NEVER;
    this.life = source ? source.life : this.fullLife;
    this.shield = source ? source.shield : this.fullShield;
    this.calmTick = source ? SHIELD_DELAY_TICKS - 1 - Math.round(source.calmSeconds * TICKS_PER_SECOND) : -1;
    this.chill = source ? source.chill : 0;
    this.chillEndTick = (source ? source.chillTicks : 0) - 1;
    this.waitEndTick = source?.waitEndTick ? source.waitEndTick - snapshotTick : 0;
    this.poisonAppliedTick = this.poisonEndTick = -1;
    this.poisonPerTick = 0;
    if (source && source.poisonTicks > 0) this.addPoison(-1, source.poisonDps, source.poisonTicks);
  }

  /** Sets `trait`, and the life, shield, speed and armour that depend on it. */
  setTrait(trait: Trait | undefined, isCured: boolean): void {
    const { type, life } = this.squad.source;
    const row = getCreepRow({ type, trait, isCured });
    this.trait = trait;
    this.isCurable = trait !== undefined && !isCured;
    this.life = this.fullLife = life * getTraitCostFactor("life", trait);
    this.shield = this.fullShield = this.fullLife * row.shieldShare;
    this.cellsPerTick = row.cellsPerSecond * SECONDS_PER_TICK;
    this.setArmour(row);
  }

  cure(tick: number): void {
    if (!this.isCurable || tick >= this.goneTick) return;
    this.applyPoisonDamage(tick);
    this.isCurable = false;
    this.setArmour(CREEPS[this.squad.source.type]);
    if (this.slot < 0) return;
    this.updateVelocity(tick);
    if (tick < this.poisonEndTick) this.updatePoisonDeathTick(tick);
  }

  /** Recomputes `speed` and the motion coefficients, preserving the position at the end of `tick`. */
  updateVelocity(tick: number): void {
    const { leg } = this;
    const chill = tick < this.chillEndTick ? this.chill : 0;
    const speed =
      tick + 1 < this.waitEndTick ? 0 : computeChilledSpeed(this.cellsPerTick, chill, this.takesChill);
    const legDistance = this.legDistance + (this.speed - speed) * tick;
    this.legDistance = legDistance;
    this.speed = speed;
    this.x = leg.x + leg.stepX * legDistance;
    this.y = leg.y + leg.stepY * legDistance;
    this.vx = leg.stepX * speed;
    this.vy = leg.stepY * speed;
    this.cellsLeft = leg.length - legDistance + leg.cellsLeft;
  }

  /** Fixes its position at `tick`, so that a shell in flight towards it lands there. */
  stop(tick: number): void {
    this.x += this.vx * tick;
    this.y += this.vy * tick;
    this.vx = this.vy = 0;
    this.goneTick = tick;
  }

  /** Subtracts the poison damage up to `tick` from `life`. */
  applyPoisonDamage(tick: number): void {
    if (this.poisonAppliedTick >= this.poisonEndTick) return;
    const endTick = tick < this.poisonEndTick ? tick : this.poisonEndTick;
    this.life -= this.poisonPerTick * this.takesPoison * (endTick - this.poisonAppliedTick);
    this.poisonAppliedTick = endTick;
  }

  computeShield(tick: number): number {
    if (tick <= this.calmTick) return this.shield;
    return rechargeShield(this.shield, this.fullShield, tick - this.calmTick, SECONDS_PER_TICK);
  }

  /** Returns whether `damage` kills the creep. */
  applyDamage(tick: number, damage: number): boolean {
    this.applyPoisonDamage(tick);
    if (this.fullShield > 0) {
      const shield = this.computeShield(tick);
      const absorbed = shield < damage ? shield : damage;
      this.shield = shield - absorbed;
      this.calmTick = tick + SHIELD_DELAY_TICKS;
      damage -= absorbed;
    }
    this.life -= damage;
    if (this.life <= 0) return true;
    if (tick < this.poisonEndTick) this.updatePoisonDeathTick(tick);
    return false;
  }

  addPoison(tick: number, dps: number, ticks: number): void {
    this.applyPoisonDamage(tick);
    this.poisonPerTick = Math.max(tick < this.poisonEndTick ? this.poisonPerTick : 0, dps * SECONDS_PER_TICK);
    this.poisonEndTick = Math.max(this.poisonEndTick, tick + ticks);
    this.poisonAppliedTick = tick;
    this.updatePoisonDeathTick(tick);
  }

  addChill(tick: number, chill: number, ticks: number): void {
    const activeChill = tick < this.chillEndTick ? this.chill : 0;
    this.chillEndTick = Math.max(this.chillEndTick, tick + ticks);
    if (chill <= activeChill) return;
    this.chill = chill;
    this.updateVelocity(tick);
  }

  private setArmour({ takes }: CreepRow): void {
    this.takesPierce = takes.pierce;
    this.takesBlast = takes.blast;
    this.takesPoison = takes.poison;
    this.takesBeam = takes.beam;
    this.takesChill = takes.chill;
  }

  private updatePoisonDeathTick(tick: number): void {
    const ticks = this.life / (this.poisonPerTick * this.takesPoison);
    this.goneTick = tick + ticks <= this.poisonEndTick ? tick + (Math.ceil(ticks) | 0) : NEVER;
  }
}
