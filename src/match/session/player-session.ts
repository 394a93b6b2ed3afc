import { findBuildRefusal } from "../../sim/building/building.ts";
import type { Command } from "../../sim/commands.ts";
import { TOP_LEVEL, type TowerType } from "../../sim/content/towers.ts";
import type { GameEvent } from "../../sim/events.ts";
import {
  type Cell,
  isOnField,
  isSandbox,
  type Level,
  type Point,
  isSameCell,
  getOfferedTowers,
} from "../../sim/world/level.ts";
import type { Refusal } from "../../sim/building/refusals.ts";
import { getWavePlannerName } from "../../sim/waves/assault.ts";
import { PINNED_BUDGET_MS } from "../../sim/world/time.ts";
import { type Tower, findTowerAt } from "../../sim/world/world.ts";
import { Debrief } from "../../analysis/summaries/debrief.ts";
import { Forecaster, type Intent } from "./forecaster.ts";
import { ForfeitGuard } from "./forfeit-guard.ts";
import { LiveGame } from "./live-game.ts";
import { Loop } from "../loop/loop.ts";
import { Match } from "../loop/match.ts";
import { Profiler } from "./profiler.ts";
import { createShownPlan, type ShownPlan } from "../../analysis/summaries/shown-plan.ts";
import { backWithSignals } from "../loop/signal-fields.ts";
import { warmUp } from "../loop/warm-up.ts";
import { WaveForecast } from "../../ai/forecast/wave-forecast.ts";

/** The forecasts' time budget per frame: while the game's own planners run, and while they are idle. */
const FORECAST_MS = 1;
const IDLE_FORECAST_MS = 4;

export type SessionEvent =
  GameEvent | { readonly type: "refused"; readonly command: Command; readonly refusal: Refusal };

export type Device = "mouse" | "touch" | "keys";

/** What a tower's menu can buy or sell. `alternative` is the last upgrade, to the tower's other top form. */
export type TowerAction = "upgrade" | "alternative" | "sell";

function toIntent(action: TowerAction, { cell }: Tower): Intent {
  return action === "alternative" ? { type: "upgrade", cell, isAlternative: true } : { type: action, cell };
}

/** The tower that would be built at the pointer. */
export interface Placement {
  readonly tower: TowerType;
  readonly cell: Cell;
  readonly refusal: Refusal | null;
}

/**
 * One player's view of a match: tool, pointer, selection and forecasts. The field and the HUD share it. Its own state
 * is held in signals, and the world is read through `live`.
 */
export class PlayerSession {
  readonly match: Match;
  readonly live: LiveGame;
  readonly loop: Loop;
  readonly profiler: Profiler;
  readonly debrief: Debrief;
  readonly forfeit = new ForfeitGuard();
  /** Forecasts the routes with the towers as they are, for when the game's own planners are not running. */
  readonly forecaster: Forecaster;
  /** Forecasts the routes after the build, upgrade or sale that the player is about to make. */
  readonly preview: Forecaster;

  /** Set while a replay is shown. `issue` then refuses every command. */
  isWatching = false;
  /** The type of tower that is chosen in the build bar. */
  tool: TowerType | null = null;
  pointer: Cell | null = null;
  /** The device that last moved `pointer`. */
  device: Device = "mouse";
  reducesMotion = false;
  /** An upgrade or sale whose button the player is pointing at. */
  hoveredAction: TowerAction | null = null;
  /** Whether the risk zones that ships steer by are drawn. */
  showsZones = true;
  showsStrainChart = false;
  /** The tower that a click would build, as of the last frame. */
  placement: Placement | null = null;
  /** The tower whose menu is open. */
  selected: Tower | null = null;
  /** The opening plan that is forecast or, once the muster is over, the squads' real orders. Null if there are no squads. */
  plan: ShownPlan | null = null;
  /** The squad that the player is pointing at in the side panel, by its index in the assault. */
  highlightedSquad: number | null = null;
  private isPlanStale = false;
  private readonly listeners = new Set<(event: SessionEvent) => void>();

  /** @param seedOrMatch A random seed for a new game of `level`, or a match of `level` to continue. */
  constructor(level: Level, seedOrMatch: number | Match) {
    warmUp(level);
    this.match = typeof seedOrMatch === "number" ? new Match(level, seedOrMatch) : seedOrMatch;
    this.live = new LiveGame(this.match.meter.clock);
    this.loop = new Loop(this.match);
    this.profiler = new Profiler(this.match);
    this.forecaster = new Forecaster(this.match);
    this.preview = new Forecaster(this.match);
    this.debrief = new Debrief(this.match.sim, this.match.waveStarts);
    this.match.sim.listener = (event) => this.onGameEvent(event);
    backWithSignals<PlayerSession>(
      this,
      "tool",
      "pointer",
      "device",
      "hoveredAction",
      "showsZones",
      "showsStrainChart",
      "placement",
      "selected",
      "plan",
      "highlightedSquad",
    );
    if (isSandbox(level)) this.match.setBudget(PINNED_BUDGET_MS);
  }

  /** The towers that this level offers. */
  get tools(): readonly TowerType[] {
    return getOfferedTowers(this.match.sim.level);
  }

  /** Whether this game has had strains, or can have them. */
  get hasStrains(): boolean {
    const { level, world } = this.match.sim;
    return !isSandbox(level) && (world.strains !== undefined || getWavePlannerName(level, world) !== null);
  }

  /** Calls `listener` with every event, until the returned function is called. */
  onEvent(listener: (event: SessionEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  pointAt(cell: Cell, device: Device): void {
    if (!this.pointer || !isSameCell(this.pointer, cell)) this.pointer = cell;
    this.device = device;
  }

  /** Moves the pointer by keys. It first appears in the middle of the field. */
  moveCursor(columns: number, rows: number): void {
    const { level } = this.match.sim;
    const { pointer } = this;
    const cell: Cell = pointer
      ? [pointer[0] + columns, pointer[1] + rows]
      : [level.width >> 1, level.height >> 1];
    this.pointAt(isOnField(level, cell) ? cell : pointer!, "keys");
    this.select(null);
  }

  /** Touch has no hover, so the first tap on a cell only shows the forecast, and the second builds. */
  tap(cell: Cell, point?: Point): void {
    const isConfirming = this.device === "touch" && this.pointer !== null && isSameCell(this.pointer, cell);
    this.pointAt(cell, "touch");
    const isOnTower = findTowerAt(this.match.world, cell) !== undefined;
    if (this.tool && !isConfirming && !isOnTower) return this.select(null);
    this.click(cell, point);
    // Only a refused build keeps `pointer`, so that its reason stays visible.
    if (isOnTower || !this.findPlacement()) this.pointer = null;
  }

  /** A click selects a tower, or picks a unit for the profiler. Elsewhere it closes a tower's menu, or builds the chosen tower. */
  click(cell: Cell, point: Point = [cell[0] + 0.5, cell[1] + 0.5]): void {
    if (!this.tool && !findTowerAt(this.match.world, cell) && this.profiler.pickAt(point)) return;
    const hadMenu = this.selected !== null;
    this.select(findTowerAt(this.match.world, cell) ?? null);
    if (!this.selected && !hadMenu && this.tool) this.issue({ type: "build", tower: this.tool, cell });
  }

  /** Every command of the player passes through here. Returns whether it was carried out. */
  issue(command: Command): boolean {
    if (this.isWatching) return false;
    if (command.type === "setTuning" && this.forfeit.needsConfirmation) {
      this.forfeit.requestChange(() => this.issue(command));
      return false;
    }
    const refusal = this.match.issue(command);
    if (command.type === "setTargeting") this.forecaster.invalidate();
    if (refusal) this.emit({ type: "refused", command, refusal });
    return !refusal;
  }

  /** Null pins the quota again. */
  setBudget(budgetMs: number | null): void {
    if (!this.isWatching) this.forfeit.requestChange(() => this.match.setBudget(budgetMs));
  }

  /** Copies the view settings from `previous`, the session that a seek or a rewind replaces. */
  copyViewFrom(previous: PlayerSession): void {
    this.showsZones = previous.showsZones;
    if (this.profiler.isOpen !== previous.profiler.isOpen) this.profiler.toggle();
  }

  toggleTool(tool: TowerType): void {
    if (this.isWatching || !this.tools.includes(tool)) return;
    this.tool = this.tool === tool ? null : tool;
    this.select(null);
  }

  cancel(): void {
    this.tool = null;
    if (this.device === "touch") this.pointer = null;
    this.select(null);
  }

  closeMenu(): void {
    this.select(null);
  }

  actOnSelected(action: TowerAction): void {
    const { selected } = this;
    if (!selected || !this.issue(toIntent(action, selected))) return;
    if (action === "sell") this.select(null);
    // The last upgrade removes its buttons from under the pointer, and they get no `pointerleave`.
    else if (selected.level === TOP_LEVEL) this.hoveredAction = null;
  }

  advanceFrame(elapsedMs: number): void {
    const { match, loop } = this;
    loop.advanceFrame(elapsedMs);
    this.debrief.update();
    this.placement = this.findPlacement();

    if (loop.isRunning) this.profiler.frame = null;

    match.meter.begin();
    const startMs = match.meter.clock();
    const isIdle = loop.paused || !(match.world.waveRunning || isSandbox(match.sim.level));
    const forecastMs = isIdle ? IDLE_FORECAST_MS : FORECAST_MS;
    // A forecast runs the live planners, whose decisions may differ from a recording's.
    const canForecast = match.recordedDecisions === null;
    const command = canForecast ? this.getIntent() : null;
    // While stepping with the profiler open, the current routes are shown instead of a forecast.
    if (canForecast && ((loop.paused && !this.profiler.isOpen) || match.world.creeps.length === 0))
      this.forecaster.advanceFrame(null, startMs + (command ? forecastMs / 2 : forecastMs));
    else this.forecaster.clear();
    if (command) this.preview.advanceFrame(command, startMs + forecastMs);
    else this.preview.clear();
    this.updatePlan();
    match.meter.recordLap("forecast");
  }

  /** Call it once the frame has been drawn. */
  endFrame(): void {
    this.match.meter.recordLap("drawing");
    this.live.publish(this.loop.endFrame(), this.loop.isRunning);
  }

  private onGameEvent(event: GameEvent): void {
    // The forecast of an opening plan stays valid during the muster.
    const isNewWave = event.type === "waveStarted" && !this.match.world.assault?.isMustering;
    if (
      isNewWave ||
      event.type === "towerChanged" ||
      event.type === "ordersGiven" ||
      event.type === "waveEnded"
    ) {
      this.forecaster.invalidate();
      this.preview.invalidate();
      this.isPlanStale = true;
      if (this.selected && !this.match.world.towers.includes(this.selected)) this.select(null);
    }
    if (event.type === "leaked" && this.match.world.lives <= 0) this.match.fatalCreepId ??= event.creep.id;
    this.debrief.onEvent(event);
    this.emit(event);
  }

  /** `plan` keeps its identity until its content changes, to avoid rendering its subscribers again. */
  private updatePlan(): void {
    const { plan, match } = this;
    const { waveRunning, assault, outcome } = match.world;
    const isOpening = !waveRunning || assault?.isMustering;
    // A preview's first frames hold no plan yet, and showing them would make the panel flicker under a moving pointer.
    const isPreview = Boolean(
      isOpening && this.preview.shown?.refusal === null && this.preview.shown.isNearlySettled,
    );
    const { shown } = isPreview ? this.preview : this.forecaster;
    const forecast = isOpening && shown instanceof WaveForecast ? shown : null;
    const sim = isOpening ? forecast?.sim : match.sim;
    if (!sim?.world.assault || outcome !== "unfinished") this.plan = null;
    else if (sim !== plan?.sim || this.isPlanStale) this.plan = createShownPlan(sim, forecast, isPreview);
    this.isPlanStale = false;
  }

  private emit(event: SessionEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  private select(tower: Tower | null): void {
    this.selected = tower;
    this.hoveredAction = null;
  }

  private findPlacement(): Placement | null {
    const { tool, pointer, match } = this;
    if (
      !tool ||
      !pointer ||
      this.selected ||
      match.world.outcome !== "unfinished" ||
      findTowerAt(match.world, pointer)
    )
      return null;
    const refusal = findBuildRefusal(match.sim, tool, pointer);
    // An unchanged `placement` keeps its identity, to avoid rendering its subscribers again.
    const previous = this.placement;
    const isUnchanged = previous?.tower === tool && previous.cell === pointer && previous.refusal === refusal;
    return isUnchanged ? previous : { tower: tool, cell: pointer, refusal };
  }

  private getIntent(): Intent | null {
    const { placement, hoveredAction, selected } = this;
    if (selected && hoveredAction) return toIntent(hoveredAction, selected);
    return placement && !placement.refusal
      ? { type: "build", tower: placement.tower, cell: placement.cell }
      : null;
  }
}
