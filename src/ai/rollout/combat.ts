import { SECONDS_PER_TICK } from "../../sim/world/time.ts";
import type { Shot } from "../../sim/world/world.ts";
import type { Battlefield } from "./battlefield.ts";
import type { RolloutCreep } from "./creep.ts";
import type { RolloutTower } from "./tower.ts";
import { Weapon } from "./weapon.ts";
import {
  advanceBeamHeat,
  computeArcDamage,
  computeHitDamage,
  HEAT_PER_TICK,
  integrateBeamRamp,
} from "../../sim/combat/formulas.ts";

/**
 * Beam damage is applied in batches of at most `BEAM_STEP_TICKS`. A boat or a cure tower with no target retries every
 * `IDLE_STEP_TICKS`.
 */
const BEAM_STEP_TICKS = 6;
const IDLE_STEP_TICKS = 5;
const TOWER_EFFORT = 36;
const NEAR_EFFORT = 7;
const HIT_EFFORT = 24;
const SPLASH_EFFORT = 4;

/** Fires a rollout's towers, by the rules of combat.ts and damage.ts in sim/. */
export class Combat {
  private readonly field: Battlefield;
  /** By shot index: `maxShots` slots for each tower, followed by the snapshot's shots. */
  private readonly shotWeapons: Weapon[] = [];
  private readonly shotTargets: (RolloutCreep | null)[];
  private readonly firstShots: number[];
  private readonly snapshotShots: readonly { readonly shot: Shot; readonly target: RolloutCreep }[];

  constructor(field: Battlefield, shots: readonly Shot[]) {
    this.field = field;
    this.firstShots = field.towers.map(({ weapon, maxShots }) => {
      const firstShot = this.shotWeapons.length;
      for (let shot = 0; shot < maxShots; shot++) this.shotWeapons.push(weapon);
      return firstShot;
    });
    this.firstShots.push(this.shotWeapons.length);
    const creepsById = new Map(field.creeps.map((creep) => [creep.source?.id, creep]));
    this.snapshotShots = shots
      .filter(({ target }) => creepsById.has(target))
      .map((shot) => ({ shot, target: creepsById.get(shot.target)! }));
    for (const { shot } of this.snapshotShots) this.shotWeapons.push(new Weapon(shot));
    this.shotTargets = this.shotWeapons.map(() => null);
  }

  reset(): void {
    this.shotTargets.fill(null);
    let index = this.firstShots.at(-1)!;
    for (const { shot, target } of this.snapshotShots) {
      this.shotTargets[index] = target;
      this.field.timeline.scheduleShot(index++, shot.ticksLeft - 1);
    }
  }

  /** Handles a tower's event: it fires if it can, and sleeps if no creep is left within its reach. */
  fire(tower: RolloutTower, tick: number): void {
    const { field } = this;
    field.effort += TOWER_EFFORT;
    const previousTarget = tower.target;
    if (tower.isBeam && this.updateBeam(tower, tick)) return;
    field.effort += NEAR_EFFORT * tower.nearCount;
    const target = tower.selectTarget(tick);
    if (target === null) {
      tower.isAwake = tower.nearCount > 0;
      if (tower.isAwake) field.timeline.scheduleTower(tower.index, tick + IDLE_STEP_TICKS);
    } else if (tower.isBeam) {
      tower.target = target;
      tower.heat = -HEAT_PER_TICK;
      // If another tower killed `previousTarget`, the real beam retargeted in the same tick.
      tower.beamAppliedTick =
        previousTarget !== null && previousTarget.goneTick < tick
          ? Math.max(tower.beamAppliedTick, previousTarget.goneTick - 1)
          : tick - 1;
      this.updateBeam(tower, tick);
    } else {
      if (tower.isPulse)
        for (let nearIndex = 0; nearIndex < tower.nearCount; nearIndex++)
          this.applyHit(tower.nearCreeps[nearIndex], tower.weapon, tick, tower.nearCount);
      else {
        let shot = this.firstShots[tower.index];
        while (this.shotTargets[shot] !== null) shot++;
        this.shotTargets[shot] = target;
        this.field.timeline.scheduleShot(shot, tick + tower.flightTicks);
      }
      field.timeline.scheduleTower(tower.index, (tower.readyTick = tick + tower.weapon.cooldownTicks));
    }
  }

  landShot(shot: number, tick: number): void {
    const target = this.shotTargets[shot]!;
    const weapon = this.shotWeapons[shot];
    this.shotTargets[shot] = null;
    if (weapon.splashSquared === 0) return this.applyHit(target, weapon, tick, 1);
    const { field } = this;
    const { onField } = field;
    const positionTick = tick < target.goneTick ? tick : target.goneTick;
    const x = target.x + target.vx * positionTick;
    const y = target.y + target.vy * positionTick;
    field.effort += SPLASH_EFFORT * field.onFieldCount;
    // Iterate backwards, because removing a creep moves the last creep into its slot.
    for (let slot = field.onFieldCount - 1; slot >= 0; slot--) {
      const creep = onField[slot];
      const dx = creep.x + creep.vx * tick - x;
      const dy = creep.y + creep.vy * tick - y;
      if (dx * dx + dy * dy < weapon.splashSquared) this.applyHit(creep, weapon, tick, 1);
    }
  }

  private applyHit(creep: RolloutCreep, weapon: Weapon, tick: number, targetCount: number): void {
    this.field.effort += HIT_EFFORT;
    if (tick >= creep.goneTick) return;
    if (weapon.cures) return creep.cure(tick);
    const { takesPierce, takesBlast, takesBeam } = creep;
    const { pierceDamage, blastDamage } = weapon;
    const arcDamage = computeArcDamage(weapon.arcDamage, targetCount);
    const damage = computeHitDamage(pierceDamage, takesPierce, blastDamage, takesBlast, arcDamage, takesBeam);
    if (damage > 0 && creep.applyDamage(tick, damage)) return this.field.kill(creep, tick);
    if (weapon.chill > 0) creep.addChill(tick, weapon.chill, weapon.lingerTicks);
    if (weapon.poisonDps > 0) creep.addPoison(tick, weapon.poisonDps, weapon.lingerTicks);
  }

  /**
   * Applies the damage of the ticks since the beam's last event. Returns false if `tower.target` is null or out of
   * reach.
   */
  private updateBeam(tower: RolloutTower, tick: number): boolean {
    const creep = tower.target;
    if (creep === null || !tower.canReach(creep, tick)) {
      tower.target = null;
      return false;
    }
    const ticks = tick - tower.beamAppliedTick;
    const meanHeat = advanceBeamHeat(tower.heat, (ticks + 1) / 2);
    const damagePerTick =
      tower.weapon.beamDps * creep.takesBeam * SECONDS_PER_TICK * integrateBeamRamp(1, meanHeat);
    tower.heat = advanceBeamHeat(tower.heat, ticks);
    tower.beamAppliedTick = tick;
    this.field.effort += HIT_EFFORT;
    let stepTicks = 1;
    if (creep.applyDamage(tick, damagePerTick * ticks)) this.field.kill(creep, tick);
    else if (tower.canReach(creep, tick + BEAM_STEP_TICKS)) {
      // Batches shrink as the creep nears death, since other beams may also hit it, and at the edge of the range.
      stepTicks =
        Math.max(1, Math.min(BEAM_STEP_TICKS, (creep.life + creep.shield) / (6 * damagePerTick))) | 0;
    }
    this.field.timeline.scheduleTower(tower.index, tick + stepTicks);
    return true;
  }
}
