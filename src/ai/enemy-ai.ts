import type { Decision, DecisionPhase, DecisionSource } from "../sim/decisions.ts";
import { findJammedCreeps } from "../sim/combat/interference.ts";
import type { RulesObserver } from "../sim/observer.ts";
import type { Simulation } from "../sim/simulation.ts";
import { type Creep, PROBE_CREEP_ID, type Tower } from "../sim/world/world.ts";
import { listKnownHazards, listKnownPatrols } from "./agents/hazards.ts";
import { Planning } from "./agents/planning.ts";
import type { Probe } from "./probe.ts";
import { Breeder } from "./wave-search/breeder.ts";
import type { SearchContext } from "./wave-search/search-context.ts";
import { WaveAgent } from "./wave-search/wave-agent.ts";

/** The maximum share of a tick's quota that creep planners get during a wave search. */
const CREEP_PLANNERS_SHARE = 0.5;

export interface EnemyAiOptions {
  /** Part of the creep planners' random seed, so that a forecast has separate random streams. */
  readonly stream?: string;
  /** Receives each decision. By default, `sim` applies it. */
  readonly submit?: (decision: Decision) => void;
  readonly probe?: Probe;
}

/** The live planners of one game. It shares each tick's quota among them, and submits what they decide. */
export class EnemyAi implements DecisionSource, RulesObserver {
  planning!: Planning;
  waveAgent!: WaveAgent;
  breeder!: Breeder;
  /** How many rollouts the wave planner and the breeder have finished. */
  rolloutCount = 0;
  /** The planning work of the latest tick. */
  tickWork = 0;
  private readonly sim: Simulation;
  private readonly stream: string;
  private readonly submit: (decision: Decision) => void;
  private readonly probe: Probe | undefined;

  /** Sets `sim.observer` to this instance. */
  constructor(sim: Simulation, { stream = "game", submit, probe }: EnemyAiOptions = {}) {
    this.sim = sim;
    this.stream = stream;
    this.submit = submit ?? ((decision) => sim.applyDecision(decision));
    this.probe = probe;
    sim.observer = this;
    this.restart();
  }

  /** How many planners have work to do, the wave planner and the breeder among them. */
  get awakeCount(): number {
    return this.planning.awakeCount + Number(this.waveAgent.isSearching) + Number(this.breeder.isDue);
  }

  decide(phase: DecisionPhase): void {
    if (phase === "afterSpawning") {
      this.suspendPlanners();
      this.probe?.recordLap("rules");
      this.tickWork = this.spendQuota();
    } else if (this.sim.world.assault) {
      this.waveAgent.beginTick();
      this.probe?.recordLap("waves");
    }
  }

  /**
   * Suspends the planners of creeps that are jammed or follow a carrier, since the rules give those creeps no new
   * route.
   */
  suspendPlanners(): void {
    const suspendedCreeps = findJammedCreeps(this.sim);
    for (const creep of this.sim.world.creeps) if (creep.carrier) suspendedCreeps.add(creep);
    this.planning.setSuspendedCreeps(suspendedCreeps);
  }

  restart(): void {
    const { level, world, navigators } = this.sim;
    const { submit } = this;
    const getConsideredTowers = (): readonly Tower[] => (world.tuning?.heedless ? [] : world.towers);
    const planning = new Planning({
      level,
      navigators,
      seed: `${world.seed} ${this.stream}`,
      tuning: world.tuning ?? {},
      totals: { generations: 0, expansions: 0 },
      getHazards: () => listKnownHazards(level, getConsideredTowers()),
      getPatrols: () => listKnownPatrols(level, getConsideredTowers()),
      commit(creep, route) {
        if (creep.id === PROBE_CREEP_ID) creep.route = route;
        else submit({ type: "route", creep: creep.id, route });
      },
    });
    for (const creep of world.creeps) planning.add(creep);
    const context: SearchContext = { level, world, navigators, planning, submit };
    this.planning = planning;
    this.waveAgent = new WaveAgent(context);
    this.breeder = new Breeder(context);
  }

  onCreepAdded(creep: Creep): void {
    this.planning.add(creep);
  }

  onCreepRemoved(creep: Creep): void {
    this.planning.remove(creep);
  }

  onWaypointReached(creep: Creep, waypoint: number): void {
    this.planning.onWaypointReached(creep, waypoint);
  }

  onTowerChanged(tower: Tower): void {
    this.planning.onTowerChanged(tower);
  }

  onDefenceChanged(): void {
    this.waveAgent.invalidate();
    this.breeder.invalidate();
  }

  onBoatsMoved(): void {
    this.planning.onBoatsMoved();
  }

  /** Returns the work done. A running wave search or breeding gets the quota that the creep planners leave unused. */
  private spendQuota(): number {
    const { planning, waveAgent, breeder, probe } = this;
    const { quota } = this.sim.world;
    const searcher = waveAgent.isSearching ? waveAgent : breeder.isDue ? breeder : null;
    if (!searcher) return planning.run(quota, probe);
    const rolloutsBefore = searcher.search?.rolloutCount ?? 0;
    const creepWork = planning.run(Math.floor(CREEP_PLANNERS_SHARE * quota), probe);
    const waveGrant = Math.max(0, quota - creepWork);
    probe?.recordDebtPayment(Math.min(waveGrant, searcher.search?.account.debt ?? 0));
    const waveWork = searcher.advance(waveGrant);
    const rolloutCount = (searcher.search?.rolloutCount ?? 0) - rolloutsBefore;
    this.rolloutCount += rolloutCount;
    if (searcher === breeder) probe?.recordBreeding(waveGrant, waveWork, rolloutCount);
    else probe?.recordLap("waves");
    return creepWork + waveWork;
  }
}
