import { Forecast } from "../ai/forecast/forecast.ts";
import { Random } from "../planners/core/random.ts";
import { createHazard } from "../ai/agents/hazards.ts";
import type { Tuning } from "../sim/world/tuning.ts";
import type { Command } from "../sim/commands.ts";
import { TOWERS, type TowerType } from "../sim/content/towers.ts";
import { type Cell, isSameCell } from "../sim/world/level.ts";
import { getWavePlannerName } from "../sim/waves/assault.ts";
import { getLivingTraits } from "../sim/waves/traits.ts";
import { updateTowerTargeting } from "./targeting.ts";
import { predictArmouredRow } from "./armour.ts";
import { estimateCrowdSize, createLossRateEstimator, type Spacing } from "./crowding.ts";
import { type Draft, Drafter, excludePurchaseCell } from "./drafting.ts";
import { type ForecastingGame, getCreepRoutePoints } from "./game.ts";
import {
  computeFireModel,
  createDetachedTower,
  listPossibleBuilds,
  listPossibleUpgrades,
  type Purchase,
} from "./purchases.ts";
import { estimateNextWaveRisk } from "./wave-simulation.ts";
import { RouteGraph } from "./route-graph.ts";
import { samplePolyline } from "../sim/navigation/polyline.ts";
import { findSitesNearLaneEnds, findBuildSites } from "./sites.ts";

const DRAFT_COUNT = 14;
/** Extra drafts for each restriction: only the sites at one end of the lanes, or one tower type excluded. */
const REDRAFT_COUNT = 2;
const CLUSTER_SITE_COUNT = 24;
const EXCLUDED_TYPE_COUNT = 2;
/**
 * The spacings that successive drafts assume against a wave planner. The planner picks whichever spacing suits it, so
 * half the entries cover both.
 */
const ASSUMED_SPACINGS: readonly (readonly Spacing[])[] = [
  ["listed", "closed"],
  ["listed"],
  ["listed", "closed"],
  ["closed"],
];
/** The number of support tower types tried before each wave, and the fraction by which one must lower the risk score. */
const SUPPORT_TRIAL_COUNT = 2;
const MIN_SUPPORT_GAIN = 0.05;

export interface BuilderOptions {
  readonly types: readonly TowerType[];
  /** Cells to build on. Defaults to `findBuildSites`. */
  readonly cells?: readonly Cell[];
  /** Gold to leave unspent. Defaults to 0. */
  readonly reserve?: number;
  /** The enemy's assumed planner settings. */
  readonly assumedTuning?: Tuning;
}

const collectDraftCommands = (draft: Draft): Command[] => draft.flatMap(({ commands }) => commands);

/** Whether `type` mainly benefits other towers, an effect that only `simulateWave` can measure. */
function isSupportTower(type: TowerType): boolean {
  const { jams, isDecoy, cures, isBuried, levels } = TOWERS[type];
  return jams || isDecoy || cures || isBuried || levels[0].chill > 0;
}

/**
 * Spends a bot's gold before a wave. Each round drafts the purchases that most damage the wave on the known routes,
 * forecasts the enemy's routes against that draft, and adds those routes to `graphs`.
 * If `isWavePlanned`, it also drafts for `"closed"` spacing and with clustered towers, simulates the best drafts with
 * and without a support tower, and buys the draft with the lowest risk.
 */
export class Builder {
  private readonly game: ForecastingGame;
  private readonly options: BuilderOptions;
  private purchases: Purchase[];
  private readonly isWavePlanned: boolean;
  private readonly drafter: Drafter;
  /** For each spacing, one graph for each creep of the forecast, in the forecast's order. */
  private readonly graphs: Record<Spacing, RouteGraph[]> = { listed: [], closed: [] };
  private readonly random: Random;
  private readonly budget: number;

  constructor(game: ForecastingGame, options: BuilderOptions) {
    const { level, world } = game;
    const { types, cells = findBuildSites(level, world), assumedTuning } = options;
    const existingFires = world.towers.map((tower) => computeFireModel(level, tower));
    this.game = game;
    this.options = options;
    this.budget = world.gold - (options.reserve ?? 0);
    this.isWavePlanned = getWavePlannerName(level, { tuning: assumedTuning ?? world.tuning }) !== null;
    this.random = new Random(`${world.seed} builder ${world.wave}`);
    this.drafter = new Drafter(existingFires, this.random);
    this.purchases = [
      ...listPossibleBuilds(level, world, types, cells),
      ...world.towers.flatMap((tower) => listPossibleUpgrades(level, tower)),
    ];
  }

  spendBudget(): void {
    const { game } = this;
    const assumptions = this.isWavePlanned ? ASSUMED_SPACINGS : [["listed"] as const];
    const drafts: Draft[] = [];
    for (let round = 0; round < DRAFT_COUNT; round++) {
      const drafter = this.configureDrafter(assumptions[round % assumptions.length]);
      const draft = round === 0 ? [] : drafter.buildDraft(this.purchases, this.budget);
      if (this.recordForecastRoutes(draft)) drafts.push(draft);
    }
    const finalists: Draft[] = [];
    for (const spacings of assumptions) {
      const finalist = rankDrafts(drafts, this.configureDrafter(spacings)).find(
        (draft) => !finalists.includes(draft),
      );
      if (finalist) finalists.push(finalist);
    }
    const bestDraft = this.isWavePlanned
      ? this.selectSafestDraft([...finalists, ...this.createClusteredDrafts()])
      : finalists[0];
    for (const command of collectDraftCommands(bestDraft)) game.issue(command);
    if (this.isWavePlanned) updateTowerTargeting(game);
  }

  /** Greedy drafting spreads towers out. These drafts cluster them at the starts or the goals, where routes converge. */
  private createClusteredDrafts(): Draft[] {
    const { level } = this.game;
    if (this.options.cells) return [];
    return (["start", "goal"] as const).flatMap((end) => {
      const sites = findSitesNearLaneEnds(level, end, CLUSTER_SITE_COUNT);
      const draft = this.createRestrictedDraft(
        this.purchases.filter(({ cell }) => sites.some((site) => isSameCell(site, cell))),
      );
      return draft ? [draft] : [];
    });
  }

  /** The best of `REDRAFT_COUNT` drafts made from `purchases` only. Undefined if the rules reject them all. */
  private createRestrictedDraft(purchases: readonly Purchase[]): Draft | undefined {
    const drafts: Draft[] = [];
    for (let round = 0; round < REDRAFT_COUNT; round++) {
      const allowedPurchases = new Set(this.purchases);
      const candidates = purchases.filter((purchase) => allowedPurchases.has(purchase));
      const draft = this.configureDrafter(ASSUMED_SPACINGS[0]).buildDraft(candidates, this.budget);
      if (this.recordForecastRoutes(draft)) drafts.push(draft);
    }
    return rankDrafts(drafts, this.configureDrafter(ASSUMED_SPACINGS[0]))[0];
  }

  private configureDrafter(spacings: readonly Spacing[]): Drafter {
    this.drafter.graphs = spacings.flatMap((spacing) => this.graphs[spacing]);
    return this.drafter;
  }

  private selectSafestDraft(drafts: readonly Draft[]): Draft {
    const scoreDraft = (draft: Draft): number => estimateNextWaveRisk(this.game, collectDraftCommands(draft));
    const scores = drafts.map(scoreDraft);
    let bestScore = Math.min(...scores);
    let bestDraft = drafts[scores.indexOf(bestScore)];
    // Drafting can overrate one type, such as spikes against a crowd. Only simulating a draft without that type detects
    // it.
    for (const type of rankTypesBySpending(bestDraft).slice(0, EXCLUDED_TYPE_COUNT)) {
      const draft = this.createRestrictedDraft(this.purchases.filter((purchase) => purchase.type !== type));
      const score = draft ? scoreDraft(draft) : Infinity;
      if (score < bestScore) [bestDraft, bestScore] = [draft!, score];
    }
    for (const type of this.sampleSupportTypes()) {
      const draft = this.addSupportTower(bestDraft, type);
      const score = draft ? scoreDraft(draft) : Infinity;
      if (score < bestScore * (1 - MIN_SUPPORT_GAIN)) [bestDraft, bestScore] = [draft!, score];
    }
    return bestDraft;
  }

  private sampleSupportTypes(): TowerType[] {
    const hasTraits = getLivingTraits(this.game.world).length > 0;
    const types = this.options.types.filter(
      (type) => isSupportTower(type) && (hasTraits || !TOWERS[type].cures),
    );
    while (types.length > SUPPORT_TRIAL_COUNT) types.splice(this.random.nextInt(types.length), 1);
    return types;
  }

  /** Truncates `draft` to afford one support tower of `type`, placed where a gun with the same range would gain most. */
  private addSupportTower(draft: Draft, type: TowerType): Draft | null {
    const { level } = this.game;
    const retainedPurchases = [...draft];
    const computeRemainingGold = (): number =>
      retainedPurchases.reduce((gold, { cost }) => gold - cost, this.budget);
    while (retainedPurchases.length > 0 && computeRemainingGold() < TOWERS[type].levels[0].cost)
      retainedPurchases.pop();
    const candidates = retainedPurchases
      .reduce(excludePurchaseCell, this.purchases)
      .filter(
        (purchase) =>
          purchase.type === type &&
          purchase.commands[0].type === "build" &&
          purchase.cost <= computeRemainingGold(),
      )
      .map((purchase): Purchase => {
        const { rangeCells } = createHazard(level, createDetachedTower(level, type, purchase.cell));
        const gunFire = computeFireModel(level, createDetachedTower(level, "gun", purchase.cell))!;
        return { ...purchase, after: { ...gunFire, rangeCells } };
      });
    const support = this.configureDrafter(["listed"]).findBestPurchase(candidates, retainedPurchases);
    return support ? [...retainedPurchases, { ...support, after: undefined }] : null;
  }

  /**
   * Adds the forecast routes against `draft` to `graphs`. If the rules reject a purchase, removes its cell from
   * `purchases` and returns false.
   */
  private recordForecastRoutes(draft: Draft): boolean {
    const { game, options } = this;
    const forecast = game.forecast(collectDraftCommands(draft), options.assumedTuning);
    if (!(forecast instanceof Forecast)) {
      this.purchases = excludePurchaseCell(
        this.purchases,
        draft.find(({ commands }) => commands.includes(forecast))!,
      );
      return false;
    }
    if (options.assumedTuning?.heedless && draft.length === 0) this.excludeRouteCells(forecast);
    for (const spacing of this.isWavePlanned ? ASSUMED_SPACINGS[0] : (["listed"] as const)) {
      const graphs = this.graphs[spacing];
      forecast.upcomingCreeps.forEach((creep, creepIndex) => {
        if (!graphs[creepIndex]) {
          const row = predictArmouredRow(game, creep.type);
          const crowdSize = estimateCrowdSize(game.level, game.world.wave, creep, spacing);
          graphs[creepIndex] = new RouteGraph(
            creep,
            createLossRateEstimator(row, creep.life + creep.shield, crowdSize, spacing),
          );
        }
        graphs[creepIndex].addRoute(
          getCreepRoutePoints(forecast.sim, creep),
          forecast.sim.navigators[creep.lane],
        );
      });
    }
    return true;
  }

  /** A bot that assumes fixed routes must not build on them, since that would reroute the enemy. */
  private excludeRouteCells({ sim, upcomingCreeps }: Forecast): void {
    const points = upcomingCreeps.flatMap((creep) => samplePolyline(getCreepRoutePoints(sim, creep), 0.1));
    const routeCells = new Set(
      points.flatMap(([x, y]) =>
        [-0.1, 0.1].flatMap((dx) => [-0.1, 0.1].map((dy) => [x + dx, y + dy].map(Math.floor).join())),
      ),
    );
    this.purchases = this.purchases.filter(
      ({ cell, commands: [firstCommand] }) => firstCommand.type === "upgrade" || !routeCells.has(cell.join()),
    );
  }
}

/** Sorts `drafts` by ascending threat. Of drafts with equal threat, only the first is kept. */
function rankDrafts(drafts: readonly Draft[], drafter: Drafter): Draft[] {
  const threats = drafts.map((draft) => drafter.computeDraftThreat(draft));
  return [...new Set(threats)].sort((a, b) => a - b).map((threat) => drafts[threats.indexOf(threat)]);
}

/** The tower types in `draft`, by descending gold spent. */
function rankTypesBySpending(draft: Draft): TowerType[] {
  const goldByType = new Map<TowerType, number>();
  for (const { type, cost } of draft) goldByType.set(type, (goldByType.get(type) ?? 0) + cost);
  return [...goldByType].sort((a, b) => b[1] - a[1]).map(([type]) => type);
}
