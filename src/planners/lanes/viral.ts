import { type GeneticOptions, GeneticSearch, POPULATION_SIZE } from "./genetic.ts";
import { crossover, infectRoute, mutateToNeighbour, Virus } from "./operators.ts";
import { copyRoute } from "./population.ts";
import type { LaneNews, LaneProblem, Route } from "./problem.ts";
import { BaselineSearch } from "./baseline-search.ts";
import { VirusFactory } from "./virus-factory.ts";
import { STEP_WORK } from "./work.ts";

/** Stale generations, for each line ahead, after which all individuals but the best are reinitialised. */
const RESTART_GENERATIONS_PER_LINE = 2;
/** The number of new viruses applied to each reinitialised individual, whatever their effect on fitness. */
const RESTART_VIRUS_COUNT = 2;
const NO_HINTS: readonly Route[] = [];

type Phase = "rescore" | "hint" | "seed" | "restart" | "breed" | "infect";

/**
 * The default lane planner: the paper's operators, with their defects corrected.
 * It starts from `hints` and from the route of `baselineSearch`. A child or an infected host replaces its parent only
 * if it is no worse and is not already in the population, which preserves diversity. Each individual has a virus that
 * was generated for it and spreads to the others. `infectability` decides how long that virus lives.
 */
export class ViralPlanner extends GeneticSearch {
  readonly viruses: Virus[] = [];
  private virusFactory!: VirusFactory;
  private baselineSearch: BaselineSearch | null = null;
  /** Which optional parts the problem had when `virusFactory` and `baselineSearch` were created. */
  private hasEstimate?: boolean;
  private hasWalk?: boolean;
  private readonly crossoverRate: number;
  private readonly mutationRate: number | undefined;
  private readonly child: Route;
  private readonly sibling: Route;
  private hints: readonly ArrayLike<number>[] = NO_HINTS;
  private phase: Phase = "rescore";
  private cursor = 0;
  /** Whether the population has yet to be scored for the first time. */
  private isUnscored = true;

  constructor(problem: LaneProblem, options: GeneticOptions = {}) {
    super(problem, options.seed ?? 0, options.patience ?? 4);
    this.crossoverRate = options.crossoverRate ?? 0.8;
    this.mutationRate = options.mutationRate;
    this.child = new Uint8Array(this.lineCount);
    this.sibling = new Uint8Array(this.lineCount);
    for (let i = 0; i < POPULATION_SIZE; i++) this.viruses.push(new Virus(this.lineCount));
    this.notify();
  }

  override get isSeeding(): boolean {
    return this.status === "searching" && ["rescore", "hint", "seed"].includes(this.phase);
  }

  protected resume(news?: LaneNews): void {
    const { problem } = this;
    if (this.hasEstimate !== Boolean(problem.estimate) || this.hasWalk !== Boolean(problem.walk)) {
      this.virusFactory = new VirusFactory(problem, this.maxLineSize, this.random);
      this.baselineSearch = problem.estimate ? new BaselineSearch(problem) : null;
      this.hasEstimate = Boolean(problem.estimate);
      this.hasWalk = Boolean(problem.walk);
    }
    this.hints = news?.hints ?? NO_HINTS;
    this.baselineSearch?.notify(news);
    for (const virus of this.viruses) virus.infectability = 0;
    this.resetProgress();
    if (this.isUnscored) this.population.fitness.fill(-Infinity);
    this.population.sort();
    // Random individuals are not worth scoring until `baselineSearch` has produced a first good route.
    this.enterPhase(
      this.baselineSearch && this.isUnscored && this.firstLine < this.lineCount ? "seed" : "rescore",
    );
  }

  getMaxStepWork(): number {
    const evaluationWork = this.fitnessWork + this.breedingWork;
    switch (this.phase) {
      case "seed":
        return this.baselineSearch!.getMaxStepWork();
      case "restart":
        return evaluationWork + RESTART_VIRUS_COUNT * this.virusFactory.maxWork;
      case "breed":
        return 2 * evaluationWork;
      case "infect":
        return evaluationWork + this.virusFactory.maxWork;
      default:
        return evaluationWork;
    }
  }

  step(): number {
    switch (this.phase) {
      case "rescore":
        return this.runRescoreStep();
      case "hint":
        return this.runHintStep();
      case "seed":
        return this.runBaselineStep();
      case "restart":
        return this.runRestartStep();
      case "breed":
        return this.breed();
      case "infect":
        return this.runInfectionStep();
    }
  }

  /** Moves to a phase, or past it if it has nothing to do. */
  private enterPhase(phase: Phase): void {
    if (phase === "hint" && this.hints.length === 0) phase = "seed";
    if (phase === "seed" && this.baselineSearch?.status !== "searching") phase = "breed";
    if (phase === "breed" || phase === "restart") this.population.sort();
    this.phase = phase;
    this.cursor = phase === "restart" ? 1 : 0;
  }

  private runRescoreStep(): number {
    this.isUnscored = false;
    this.scoreIndividual(this.cursor);
    if (this.firstLine === this.lineCount) this.status = "settled";
    else if (++this.cursor === POPULATION_SIZE) this.enterPhase("hint");
    return this.fitnessWork + STEP_WORK;
  }

  private runHintStep(): number {
    const hint = this.hints[this.cursor];
    for (let line = this.firstLine; line < this.lineCount; line++) {
      this.child[line] = Math.max(0, Math.min(hint[line], this.lineSizes[line] - 1));
    }
    const work = this.evaluateAndReplace(this.population.findWorstIndex(), this.child);
    if (++this.cursor === this.hints.length) this.enterPhase("seed");
    return work;
  }

  private runBaselineStep(): number {
    const { population } = this;
    const baselineSearch = this.baselineSearch!;
    const previousFitness = baselineSearch.bestFitness;
    const work = baselineSearch.step();
    if (
      baselineSearch.bestFitness > previousFitness &&
      !population.includes(baselineSearch.best, this.firstLine)
    ) {
      population.replace(population.findWorstIndex(), baselineSearch.best, baselineSearch.bestFitness);
      if (baselineSearch.bestFitness > this.bestFitness)
        this.setBest(baselineSearch.best, baselineSearch.bestFitness);
    }
    if (baselineSearch.status === "settled") {
      this.virusFactory.price = baselineSearch.additive.price;
      this.enterPhase(this.isUnscored ? "rescore" : "breed");
    }
    return work;
  }

  /**
   * Two individuals of adjacent rank cross over and mutate. Each child competes with the parent whose first genes it
   * has.
   */
  private breed(): number {
    const { child, sibling, population, random, firstLine, lineSizes, cursor } = this;
    const rate = this.mutationRate ?? 1 / (this.lineCount - firstLine + 1);
    copyRoute(child, population.routes[cursor]);
    copyRoute(sibling, population.routes[cursor + 1]);
    if (random.nextBoolean(this.crossoverRate)) crossover(child, sibling, firstLine, random);
    mutateToNeighbour(child, lineSizes, firstLine, rate, random);
    mutateToNeighbour(sibling, lineSizes, firstLine, rate, random);
    const work = this.evaluateAndReplace(cursor, child) + this.evaluateAndReplace(cursor + 1, sibling);
    if ((this.cursor += 2) === POPULATION_SIZE) this.enterPhase("infect");
    return work;
  }

  /** A new virus infects the host that it was generated for. An older one may infect any individual. */
  private runInfectionStep(): number {
    const { population, random, child } = this;
    const virus = this.viruses[this.cursor];
    let hostIndex = this.cursor;
    let work = 0;
    if (virus.infectability === 0)
      work = this.virusFactory.generateVirus(virus, population.routes[hostIndex], this.firstLine);
    else hostIndex = virus.rollInfection(random) ? random.nextInt(POPULATION_SIZE) : -1;

    if (hostIndex < 0) work += STEP_WORK;
    else {
      const previousFitness = population.fitness[hostIndex];
      const isNew = work > 0;
      copyRoute(child, population.routes[hostIndex]);
      infectRoute(child, virus, virus.line, this.lineSizes);
      work += this.evaluateAndReplace(hostIndex, child);
      const hasImprovedHost = population.fitness[hostIndex] > previousFitness;
      // Discard a new virus that does not improve the host that it was generated for.
      if (isNew && !hasImprovedHost) virus.infectability = 0;
      else virus.updateInfectability(hasImprovedHost);
    }

    if (++this.cursor === POPULATION_SIZE) {
      this.endGeneration();
      const period = RESTART_GENERATIONS_PER_LINE * (this.lineCount - this.firstLine);
      this.enterPhase(
        this.staleGenerations > 0 && this.staleGenerations % period === 0 ? "restart" : "breed",
      );
    }
    return work;
  }

  /** Replaces one individual with a heavily infected copy of the best, however badly that scores. */
  private runRestartStep(): number {
    const { population, cursor } = this;
    const route = population.routes[cursor];
    const virus = this.viruses[cursor];
    let work = this.fitnessWork + this.breedingWork;
    copyRoute(route, this.best);
    for (let i = 0; i < RESTART_VIRUS_COUNT; i++) {
      work += this.virusFactory.generateVirus(virus, route, this.firstLine);
      infectRoute(route, virus, virus.line, this.lineSizes);
    }
    virus.infectability = 0;
    this.scoreIndividual(cursor);
    if (++this.cursor === POPULATION_SIZE) this.enterPhase("breed");
    return work;
  }

  /** Replaces individual `index` with `route` if `route` is not a duplicate and is no worse. Returns the work done. */
  private evaluateAndReplace(index: number, route: Route): number {
    const { population } = this;
    if (population.includes(route, this.firstLine)) return this.breedingWork;
    this.evaluate(route);
    if (this.lastFitness >= population.fitness[index]) population.replace(index, route, this.lastFitness);
    return this.breedingWork + this.fitnessWork;
  }
}
