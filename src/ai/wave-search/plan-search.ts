import { createWavePlanner } from "../../planners/waves/create.ts";
import { type WavePlannerName } from "../../planners/core/planner-names.ts";
import {
  copyPlan,
  copySquad,
  createPlan,
  hasSameGenes,
  createSquadSpace,
} from "../../planners/waves/plan.ts";
import type {
  SquadPlan,
  Strain,
  WavePlan,
  WavePlanner,
  WavePlanSeed,
  WaveSquad,
} from "../../planners/waves/problem.ts";
import { type Planning, TURN_WORK } from "../agents/planning.ts";
import type { Trait } from "../../sim/content/traits.ts";
import type { Level } from "../../sim/world/level.ts";
import { Rollout } from "../rollout/rollout.ts";
import { type SquadView, takeSnapshot, type WaveView } from "../rollout/snapshot.ts";
import type { LaneNavigator } from "../../sim/navigation/lane-navigator.ts";
import {
  withClosedFormation,
  encodeTiming,
  computeTimingRanges,
  getTraitGene,
  withTraitGene,
} from "./timing-genes.ts";
import { computeBaselineRoutes } from "./baseline-routes.ts";
import { generateSimplifications } from "./simplify.ts";
import { routeToGenes } from "../../sim/waves/squads.ts";
import type { LivingStrain } from "../../sim/waves/state.ts";
import { isAffordable } from "../../sim/waves/traits.ts";
import { WorkAccount } from "../../planners/core/work-account.ts";

/** Simplifying the best plan may take this share of a search's work. */
const MAX_SIMPLIFYING_SHARE = 0.15;
/** The approximate number of simplifications tried for each squad. */
const SIMPLIFICATIONS_PER_SQUAD = 12;
/** A simplification is accepted if it loses at most this share of the lesser of the plan's gain and one life. */
const NEGLIGIBLE_SHARE = 0.01;

export interface SearchSetup {
  readonly level: Level;
  readonly navigators: readonly LaneNavigator[];
  readonly planning: Planning;
  readonly view: WaveView;
  readonly strains: readonly LivingStrain[];
  /** What a squad that has no trait, and has yet to enter, may choose from. */
  readonly traits: readonly Trait[];
  /** By world squad index: its genes in the best plan of an interrupted search. */
  readonly inheritedGenes: ReadonlyMap<number, WavePlanSeed[number]>;
  readonly planner: WavePlannerName;
  readonly seed: string;
  /** Ticks from `view.tick` until the plan takes effect. 0 for an opening plan, which the wave waits for. */
  readonly orderTick: number;
  /** How much more work the search can expect. */
  getRemainingWork(): number;
}

/** A plan and the result of its rollout. */
export interface ScoredPlan {
  readonly plan: WavePlan;
  readonly score: number;
  readonly lives: number;
}

/**
 * One sliced search for the plan of a whole wave. It computes each squad's baseline route, takes a snapshot, runs the
 * wave planner on rollouts from it, and finally reverts each change that gains nothing.
 */
export class PlanSearch {
  readonly setup: SearchSetup;
  isFinished = false;
  spentWork = 0;
  rolloutCount = 0;
  /** Null until the snapshot has been taken. */
  planner: WavePlanner | null = null;
  /** The work done before the planner began. */
  setupWork = 0;
  /** Every squad on its baseline route, with its timing unchanged. */
  baselinePlan: ScoredPlan | null = null;
  /** The plan to beat: the squads' current orders or, for an opening plan, `baselinePlan`. */
  currentPlan: ScoredPlan | null = null;
  /** By squad of the view: its score in `baselinePlan`, or null if it had begun to enter. */
  baselineScores: readonly (number | null)[] = [];
  /** By squad of the view: the route that its probe creep's planner found. */
  readonly baselineRoutes: (readonly number[])[] = [];
  /** The ids of the world's strains, by the copies that the planner works on. */
  readonly strainIds = new Map<Strain, number>();
  private simplifiedPlan: ScoredPlan | null = null;
  /** The lives taken by each plan that was the best so far, by its score. */
  private readonly livesByScore = new Map<number, number>();
  private readonly steps: Generator<number, void>;
  readonly account = new WorkAccount();

  constructor(setup: SearchSetup) {
    this.setup = setup;
    for (const { id, lane, line, route, timing, infectability, trait } of setup.strains) {
      const gene = setup.traits.findLastIndex(({ harm }) => harm === trait?.harm) + 1;
      const genes = gene > 0 ? withTraitGene(timing, gene) : timing;
      this.strainIds.set({ lane, line, route, timing: genes, infectability }, id);
    }
    this.steps = this.run();
  }

  /** The best plan so far, or null if there is none yet. */
  get best(): ScoredPlan | null {
    const { planner, currentPlan } = this;
    if (this.simplifiedPlan) return this.simplifiedPlan;
    if (!planner || planner.bestScore <= (currentPlan?.score ?? -Infinity)) return currentPlan;
    return { plan: planner.best, score: planner.bestScore, lives: this.getLivesForScore(planner.bestScore) };
  }

  /** The best plan's genes by world squad index, as the next search's `inheritedGenes`. */
  getBestGenesBySquad(): SearchSetup["inheritedGenes"] {
    const { best, setup } = this;
    if (!best || best === this.currentPlan) return setup.inheritedGenes;
    return new Map(
      best.plan.map(({ route, timing }, squadIndex) => [
        setup.view.squads[squadIndex].index,
        { route, timing },
      ]),
    );
  }

  /** The trait that a squad's genes choose, if any. */
  getSquadTrait({ timing }: SquadPlan): Trait | undefined {
    return this.setup.traits[getTraitGene(timing) - 1];
  }

  /** The different traits that a plan's squads choose. */
  getPlanTraits(plan: WavePlan): Trait[] {
    return this.setup.traits.filter((_, traitIndex) =>
      plan.some(({ timing }) => getTraitGene(timing) === traitIndex + 1),
    );
  }

  /** The lives taken by the plan that scored `score`, which must have been the planner's best at some time. */
  getLivesForScore(score: number): number {
    return this.livesByScore.get(score)!;
  }

  /** Returns the work done. An overrun is deducted from the next `work`. */
  advance(work: number): number {
    const spentBefore = this.spentWork;
    this.account.deposit(work);
    while (this.account.balance > 0 && !this.isFinished) {
      const { done, value } = this.steps.next();
      if (done) this.isFinished = true;
      else {
        this.account.charge(value);
        this.spentWork += value;
      }
    }
    return this.spentWork - spentBefore;
  }

  private *run(): Generator<number, void> {
    const { level, navigators, planning, view, orderTick, traits, getRemainingWork } = this.setup;
    yield* computeBaselineRoutes(planning, navigators, view.squads, this.baselineRoutes);
    const rollout = new Rollout(
      yield* takeSnapshot(level, navigators, view, orderTick, this.baselineRoutes),
      traits,
    );
    const { snapshot } = rollout;
    const squads = view.squads.map((squadView, squadIndex) =>
      this.createSquadChoices(squadView, snapshot.squads[squadIndex].isUnentered),
    );
    const toWavePlan = (initialGenes: WavePlanSeed): WavePlan =>
      createPlan(squads.map(createSquadSpace), initialGenes);
    const currentGenes = view.squads.map(({ squad }) => ({
      route: squad.orders.route,
      timing: encodeTiming(squad, squad.orders),
      strain: [...this.strainIds].find(([, id]) => id === squad.strain)?.[0],
    }));
    const baselineGenes = view.squads.map(({ squad }, squadIndex) => ({
      timing: currentGenes[squadIndex].timing,
      route: routeToGenes(navigators[squad.lane], this.baselineRoutes[squadIndex], squad.orders.route),
    }));

    const spentBefore = this.spentWork;
    this.baselinePlan = yield* this.evaluatePlan(rollout, toWavePlan(baselineGenes));
    const rolloutWork = this.spentWork - spentBefore;
    this.baselineScores = snapshot.squads.map(({ isUnentered, score }) => (isUnentered ? score : null));
    const currentPlan = (this.currentPlan =
      orderTick === 0 ? this.baselinePlan : yield* this.evaluatePlan(rollout, toWavePlan(currentGenes)));

    const initialPlans: WavePlanSeed[] = [
      ...(orderTick === 0 ? [] : [currentGenes]),
      baselineGenes,
      baselineGenes.map(({ route, timing }) => ({ route, timing: withClosedFormation(timing) })),
      ...traits.map((_, traitIndex) =>
        baselineGenes.map(({ route, timing }) => ({
          route,
          timing: withTraitGene(withClosedFormation(timing), traitIndex + 1),
        })),
      ),
    ];
    const { inheritedGenes } = this.setup;
    if (inheritedGenes.size > 0)
      initialPlans.unshift(
        view.squads.map(({ index }, squadIndex) => inheritedGenes.get(index) ?? currentGenes[squadIndex]),
      );
    const planner = (this.planner = createWavePlanner(
      { squads, score: (plan) => this.scorePlan(rollout, plan) },
      {
        planner: this.setup.planner,
        seed: this.setup.seed,
        seeds: initialPlans,
        strains: [...this.strainIds.keys()],
      },
    ));
    this.setupWork = this.spentWork;
    const reservedWork = Math.min(
      SIMPLIFICATIONS_PER_SQUAD * squads.length * rolloutWork,
      MAX_SIMPLIFYING_SHARE * getRemainingWork(),
    );
    while (planner.status === "searching" && getRemainingWork() > reservedWork)
      yield planner.advance(TURN_WORK);

    // The planner may have been stopped in mid-rollout, which is harmless: it is never advanced again.
    const best = this.best!;
    const [plan, trialPlan] = [toWavePlan(best.plan), toWavePlan(best.plan)];
    const minScore = best.score - NEGLIGIBLE_SHARE * Math.min(1, best.score - currentPlan.score);
    const routes = view.squads.map(({ squad }, squadIndex) => {
      const { steering } = navigators[squad.lane];
      return steering ? { steering, firstLine: squads[squadIndex].firstLine! } : null;
    });
    this.simplifiedPlan = { ...best, plan };
    const trials = generateSimplifications(plan, currentPlan.plan, routes, trialPlan);
    while (getRemainingWork() > 0 && !trials.next().done) {
      const { score, lives } = yield* this.evaluatePlan(rollout, trialPlan);
      if (score < minScore) continue;
      copyPlan(plan, trialPlan);
      // A squad whose genes match `currentPlan` again also gets its strain back.
      plan.forEach(
        (squad, squadIndex) =>
          hasSameGenes(squad, currentPlan.plan[squadIndex]) && copySquad(squad, currentPlan.plan[squadIndex]),
      );
      this.simplifiedPlan = { plan, score, lives };
    }
  }

  private createSquadChoices({ squad, creeps, arrivals }: SquadView, isUnentered: boolean): WaveSquad {
    const { navigators, view, orderTick, traits } = this.setup;
    const lattice = navigators[squad.lane].steering?.lattice;
    const lineSizes = lattice?.lineSizes ?? [];
    // A creep finishes the leg that it is on, so its first choice is on the line after that leg's.
    const lines =
      arrivals.length > 0 || !lattice ? [0] : creeps.map(({ route }) => lattice.lineByWaypoint[route[0]] + 1);
    const firstLine = Math.min(lineSizes.length, ...lines);
    const earliestEntry = isUnentered ? view.tick + orderTick - view.startTick : null;
    const timing = computeTimingRanges(squad, earliestEntry, Math.max(0, firstLine - 1));
    const traitRange = [0, isUnentered && !squad.trait ? traits.length : 0] as const;
    return {
      lane: squad.lane,
      lineSizes,
      firstLine,
      timing: traits.length > 0 ? withTraitGene(timing, traitRange) : timing,
    };
  }

  private *scorePlan(rollout: Rollout, plan: WavePlan): Generator<number, number> {
    const { traits, level } = this.setup;
    if (traits.length > 0 && !isAffordable(this.getPlanTraits(plan), level.traitPurse ?? 0)) return -Infinity;
    const score = yield* rollout.play(plan);
    this.rolloutCount++;
    if (score > (this.planner?.bestScore ?? -Infinity)) this.livesByScore.set(score, rollout.livesTaken);
    return score;
  }

  private *evaluatePlan(rollout: Rollout, plan: WavePlan): Generator<number, ScoredPlan> {
    const score = yield* this.scorePlan(rollout, plan);
    return { plan, score, lives: rollout.livesTaken };
  }
}
