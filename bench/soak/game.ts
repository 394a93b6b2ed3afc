import assert from "node:assert/strict";
import { Match } from "../../src/match/loop/match.ts";
import type { Command } from "../../src/sim/commands.ts";
import type { GameEvent } from "../../src/sim/events.ts";
import { isSandbox } from "../../src/sim/world/level.ts";
import { findTowerAt } from "../../src/sim/world/world.ts";
import { SoakRandom } from "./soak-random.ts";
import { Ledger } from "./ledger.ts";
import { QUOTAS, createRandomCommand, SEARCH_QUOTA } from "./random-command.ts";
import { createRandomLevel } from "./random-level.ts";
import { checkReplay, readSave, encodeSave } from "./stored-games.ts";
import { StuckWatch } from "./stuck-watch.ts";

const ACTION_COUNT = 32;
/** The share of games whose level is made for breeding traits. */
const TRAIT_GAME_SHARE = 0.25;
/** The ticks between two actions. Many come in one tick, as they do while the game is paused. */
const ACTION_GAP_TICKS = [0, 0, 0, 1, 5, 20, 80];

/** One random game, checked after every command and tick. All of it follows from the seed. */
export class SoakGame {
  match: Match;
  /** Called after each tick, before the checks. Tests break the game here, to show that a check notices. */
  afterTick = (): void => {};
  private readonly dice: SoakRandom;
  private readonly count: (eventName: string) => void;
  private ledger: Ledger;
  private watch: StuckWatch;
  /** The ledger as each wave was about to start, to go with the match's checkpoints. */
  private waveLedgers: Ledger[] = [];
  private saved: { text: string; ledger: Ledger; waveLedgers: Ledger[] } | null = null;

  /** @param count Called with a label for each occurrence that the report counts. */
  constructor(seed: number, count: (eventName: string) => void = () => {}) {
    this.dice = new SoakRandom(`soak ${seed}`);
    this.count = count;
    const isForTraits = this.dice.nextBoolean(TRAIT_GAME_SHARE);
    const level = createRandomLevel(this.dice, isForTraits);
    for (const { kind } of level.lanes) count(`lane ${kind}`);
    for (const { type } of level.towers) count(`tower ${type}`);
    count(`wave planner ${level.wavePlanner ?? "off"}`);
    this.adopt(new Match(level, seed), new Ledger(level));
    this.issue({ type: "setQuota", quota: isForTraits ? SEARCH_QUOTA : this.dice.pick(QUOTAS) });
  }

  /** Throws at the first failed check. */
  play(): void {
    const { dice } = this;
    for (let action = 0; action < ACTION_COUNT; action++) {
      const draw = dice.nextFloat();
      if (draw < 0.02) this.save();
      else if (draw < 0.06) this.reload();
      else if (draw < 0.09) this.rewind();
      else if (draw < 0.12) this.runWhile(({ waveRunning }) => waveRunning);
      else if (draw < 0.3 && !this.match.world.waveRunning) this.issue({ type: "startWave" });
      else this.issue(createRandomCommand(dice, this.match.sim));
      const lastTick = this.match.world.tick + dice.pick(ACTION_GAP_TICKS);
      this.runWhile(({ tick }) => tick < lastTick);
    }
    // Whatever is on the field must now leave it with no more help.
    const { nextId } = this.match.world;
    this.runWhile(({ creeps, waveRunning }) => waveRunning || creeps[0]?.id < nextId);
    this.count(`outcome ${isSandbox(this.match.sim.level) ? "sandbox" : this.match.world.outcome}`);
    readSave(encodeSave(this.match));
    checkReplay(this.match, dice);
  }

  private adopt(match: Match, ledger: Ledger): void {
    [this.match, this.ledger, this.watch] = [match, ledger, new StuckWatch(match.sim)];
    match.sim.listener = (event) => {
      ledger.onEvent(event);
      for (const eventName of getEventCounterNames(event)) this.count(eventName);
    };
    this.check(true);
  }

  private check(isFieldChanged: boolean): void {
    this.ledger.check(this.match.world);
    this.watch.check(isFieldChanged);
  }

  private issue(command: Command): void {
    const { world } = this.match;
    const before = JSON.stringify(world);
    const refusal = this.match.issue(command);
    this.count(refusal ? `refusal ${refusal}` : `command ${command.type}`);
    if (refusal)
      return assert(JSON.stringify(world) === before, `a refused ${command.type} changed the world`);
    if (command.type === "build") this.count(`tower ${command.tower}`);
    if (command.type === "upgrade" && command.isAlternative)
      this.count(`alternative ${findTowerAt(world, command.cell).type}`);
    if (command.type === "startWave") this.waveLedgers = [...this.waveLedgers, this.ledger.copy()];
    this.ledger.onCommand(command, world);
    this.check(true);
  }

  private runWhile(shouldContinue: (world) => boolean): void {
    const { match } = this;
    while (match.world.outcome === "unfinished" && shouldContinue(match.world)) {
      match.tick();
      this.afterTick();
      this.check(false);
      this.count("play ticks");
    }
  }

  private save(): void {
    this.saved = { text: encodeSave(this.match), ledger: this.ledger.copy(), waveLedgers: this.waveLedgers };
    this.count("play saves");
  }

  /** Mostly of this very moment, as when a tab is closed; otherwise of an earlier save, as after a crash. */
  private reload(): void {
    if (!this.saved || this.dice.nextBoolean(0.7)) this.save();
    const { text, ledger, waveLedgers } = this.saved;
    const { replay, world } = readSave(text);
    this.waveLedgers = waveLedgers;
    this.adopt(Match.resume(replay, world), ledger.copy());
    this.count("play reloads");
  }

  private rewind(): void {
    if (this.waveLedgers.length === 0) return;
    const replay = this.match.toReplay();
    const wave = this.dice.nextInt(this.waveLedgers.length);
    const { world, command } = replay.checkpoints[wave];
    this.adopt(Match.resume(replay, world, command), this.waveLedgers[wave].copy());
    this.waveLedgers = this.waveLedgers.slice(0, wave);
    this.count("play rewinds");
  }
}

/** The names of the coverage counters that `event` increments. */
function getEventCounterNames(event: GameEvent): string[] {
  const names = [`event ${event.type}`];
  if (event.type === "strainDied") names.push(`strain death ${event.death.cause}`);
  if (event.type !== "died" && event.type !== "leaked") return names;
  const { type, trait } = event.creep;
  return [...names, `creep ${type}`, ...(trait ? [`trait ${trait.harm}`] : [])];
}
