import assert from "node:assert/strict";
import type { Command } from "../../src/sim/commands.ts";
import { CREEPS } from "../../src/sim/content/creeps.ts";
import { REFUND_SHARE, TOWERS } from "../../src/sim/content/towers.ts";
import type { GameEvent } from "../../src/sim/events.ts";
import type { Level } from "../../src/sim/world/level.ts";
import type { World } from "../../src/sim/world/world.ts";

/** An early call pays this share of the bounty of the creeps on the field. */
const EARLY_SHARE = 0.5;
const MAX_RUSH_FACTOR = 3;

/**
 * Independent accounting of gold and lives, from the content's prices and from commands and events. It calls no rules
 * code and reads no amount from the world, so a bug in the rules is not repeated here.
 */
export class Ledger {
  private readonly level: Level;
  private gold: number;
  private lives: number;
  private wavesCalled = 0;
  private wavesPaid = 0;
  private boughtInWave = 0;
  /** By cell: the type of tower, and what each of its levels cost. A level's own towers cost nothing. */
  private towers = new Map<string, { type: string; prices: number[] }>();
  /** The cell of each purchase since the last wave, which is still refunded in full. */
  private fresh: string[] = [];

  constructor(level: Level) {
    this.level = level;
    [this.gold, this.lives] = [level.gold, level.lives];
    for (const { type, cell, level: rank } of level.towers)
      this.towers.set(cell.join(), { type, prices: Array(rank).fill(0) });
  }

  copy(): Ledger {
    const { level, ...accounts } = this;
    return Object.assign(new Ledger(level), structuredClone(accounts));
  }

  /** Books a command that was carried out. */
  onCommand(command: Command, { creeps }: World): void {
    if (this.level.waves.length === 0) return;
    const cell = "cell" in command ? command.cell.join() : this.fresh.at(-1);
    if (command.type === "build") this.towers.set(cell, { type: command.tower, prices: [] });
    if (command.type === "build" || command.type === "upgrade") this.buy(cell);
    if (command.type === "sell") this.sell(cell);
    if (command.type === "undo") this.gold += this.towers.get(this.fresh.pop()).prices.pop();
    if (command.type !== "startWave") return;
    if (this.wavesCalled > this.wavesPaid) {
      this.gold += Math.ceil(EARLY_SHARE * creeps.reduce((sum, { type }) => sum + CREEPS[type].bounty, 0));
      this.payWave();
    }
    this.wavesCalled++;
    this.fresh = [];
  }

  onEvent(event: GameEvent): void {
    if (this.level.waves.length === 0) return;
    if (event.type === "died") this.gold += CREEPS[event.creep.type].bounty;
    if (event.type === "leaked") this.lives = Math.max(0, this.lives - CREEPS[event.creep.type].livesTaken);
    if (event.type === "waveEnded") this.payWave();
  }

  check({ gold, lives }: World): void {
    if (gold !== this.gold) assert.fail(`gold is ${gold}, and the ledger says ${this.gold}`);
    if (gold < 0) assert.fail(`gold is ${gold}`);
    if (lives !== this.lives) assert.fail(`lives are ${lives}, and the ledger says ${this.lives}`);
  }

  private payWave(): void {
    this.gold += this.level.waves[this.wavesPaid++].reward;
    this.boughtInWave = 0;
  }

  private buy(cell: string): void {
    const { type, prices } = this.towers.get(cell);
    prices.push(TOWERS[type].levels[prices.length].cost);
    const factor = Math.min(MAX_RUSH_FACTOR, 1 + (this.level.rushMarkup ?? 0) * this.boughtInWave);
    this.gold -= Math.round(prices.at(-1) * factor);
    if (this.wavesCalled === this.wavesPaid) this.fresh.push(cell);
    else this.boughtInWave++;
  }

  private sell(cell: string): void {
    const { prices } = this.towers.get(cell);
    for (const purchaseCell of this.fresh) if (purchaseCell === cell) this.gold += prices.pop();
    this.gold += Math.round(REFUND_SHARE * prices.reduce((sum, price) => sum + price, 0));
    this.fresh = this.fresh.filter((purchaseCell) => purchaseCell !== cell);
    this.towers.delete(cell);
  }
}
