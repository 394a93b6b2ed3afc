import stringify from "fast-json-stable-stringify";
import { FormatError } from "../../formats/reading.ts";
import type { TimedDecision } from "../../formats/saves/decision-schema.ts";
import { findDecisionError } from "../../sim/decision-checks.ts";
import {
  type Decision,
  type DecisionPhase,
  type DecisionSource,
  PHASE_BY_DECISION_TYPE,
} from "../../sim/decisions.ts";
import type { Simulation } from "../../sim/simulation.ts";

/** Feeds a recording's decisions to the rules, and validates each. Live planners may run beside it, to be profiled. */
export class RecordedDecisions implements DecisionSource {
  /** Their decisions must go to `compare`. */
  planners: DecisionSource | null = null;
  /** The first tick in which `planners` decided otherwise than the recording, or null. */
  firstDifferenceTick: number | null = null;
  /** Why the first illegal decision is illegal. Neither it nor any later one is applied. */
  error: FormatError | null = null;
  private readonly sim: Simulation;
  private readonly decisions: readonly TimedDecision[];
  private nextIndex: number;

  /** Starts with the decisions of the tick that `sim` is about to play. */
  constructor(sim: Simulation, decisions: readonly TimedDecision[]) {
    this.sim = sim;
    this.decisions = decisions;
    this.nextIndex = decisions.findLastIndex(({ tick }) => tick < sim.world.tick) + 1;
  }

  decide(phase: DecisionPhase): void {
    this.planners?.decide(phase);
    while (this.isNextDue(phase)) {
      if (this.planners) this.firstDifferenceTick ??= this.sim.world.tick;
      this.applyNext();
    }
  }

  /**
   * Discards a live decision. If the recording has the same one next, that applies at once, since the planner reads
   * its effect before it decides again.
   */
  compare(decision: Decision): void {
    const { tick } = this.sim.world;
    const isRecorded =
      this.isNextDue(PHASE_BY_DECISION_TYPE[decision.type]) &&
      stringify({ tick, ...decision }) === stringify(this.decisions[this.nextIndex]);
    if (isRecorded) this.applyNext();
    else this.firstDifferenceTick ??= tick;
  }

  private isNextDue(phase: DecisionPhase): boolean {
    const next = this.decisions[this.nextIndex];
    return next?.tick === this.sim.world.tick && PHASE_BY_DECISION_TYPE[next.type] === phase && !this.error;
  }

  private applyNext(): void {
    const decision = this.decisions[this.nextIndex];
    const cause = findDecisionError(this.sim, decision);
    if (cause)
      this.error = new FormatError(`at tick ${decision.tick}, ${cause}`, ["decisions", this.nextIndex]);
    else this.sim.applyDecision(decision);
    this.nextIndex++;
  }
}
