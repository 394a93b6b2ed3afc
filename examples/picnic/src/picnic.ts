// The rules of the game, and the crowd that steers its ants. Nothing here knows of Phaser.
import { createCrowd, type CrowdPoint } from "siegestrain";
import { CAKE, createLawn, type Ground, HEIGHT, NESTS, type Tool, WIDTH } from "./lawn.ts";

export interface Ant {
  x: number;
  y: number;
  angle: number;
  isPeppered: boolean;
  /** How many more cells it can walk while peppered. */
  stamina: number;
}

export const CAKE_BITES = 160;
const STOCK: Record<Tool, number> = { pepper: 40, pebble: 40 };
const CELLS_PER_SECOND = 2.6;
/** Nothing may be laid this near a nest or the cake. */
const KEEP_CLEAR_CELLS = 2.5;
/** The extra cost of each cell that an ant walks while peppered. */
const PEPPER_PENALTY = 5;
const SCORE_STEP_CELLS = 0.3;

/**
 * Pepper stays on an ant until it enters water. A cell's cost thus depends on the route before it, which requires a
 * `score`.
 */
const isPepperedAfter = (ground: Ground, wasPeppered: boolean): boolean =>
  ground === "pepper" || (wasPeppered && ground !== "water");

export class Picnic {
  readonly lawn = createLawn();
  readonly ants = new Set<Ant>();
  readonly crowd = createCrowd<Ant>({
    width: WIDTH,
    height: HEIGHT,
    goal: [CAKE.x, CAKE.y],
    isOpen: (x, y) => this.lawn[y][x] !== "bush" && this.lawn[y][x] !== "pebble",
    cost: (x, y) => (this.lawn[y][x] === "pepper" ? 1 + PEPPER_PENALTY : 1),
    score: (points, ant) => -this.computeEffort(points, ant),
    budgetMs: 2,
  });
  seconds = 0;
  bitesLeft = CAKE_BITES;
  private hatched = 0;

  private readonly onGiveUp: (ant: Ant) => void;

  constructor(onGiveUp: (ant: Ant) => void) {
    this.onGiveUp = onGiveUp;
  }

  /** How many of these the player has yet to lay. */
  getStock(tool: Tool): number {
    return STOCK[tool] - this.lawn.flat().filter((ground) => ground === tool).length;
  }

  lay(tool: Tool, x: number, y: number): void {
    const isNear = (position: typeof CAKE): boolean =>
      Math.hypot(position.x - x - 0.5, position.y - y - 0.5) < KEEP_CLEAR_CELLS;
    if (this.lawn[y]?.[x] !== "grass" || this.getStock(tool) === 0 || [CAKE, ...NESTS].some(isNear)) return;
    this.setGround(x, y, tool);
    // Routes are right as soon as `notify` returns, so a pebble that shuts a nest in is taken back at once.
    if (tool === "pebble" && !NESTS.every((nest) => this.hasRouteFrom(nest))) this.setGround(x, y, "grass");
  }

  pickUp(tool: Tool, x: number, y: number): void {
    if (this.lawn[y]?.[x] === tool) this.setGround(x, y, "grass");
  }

  step(seconds: number): void {
    this.seconds += seconds;
    // Ants come ever faster.
    while (this.hatched < 4 * this.seconds + 0.03 * this.seconds ** 2) {
      const ant = this.createAnt(NESTS[this.hatched++ % NESTS.length]);
      ant.x += Math.random() - 0.5;
      ant.y += Math.random() - 0.5;
      this.ants.add(ant);
      this.crowd.add(ant);
    }
    this.crowd.update();
    for (const ant of this.ants) this.walk(ant, CELLS_PER_SECOND * seconds);
  }

  private walk(ant: Ant, stride: number): void {
    const next = this.crowd.nextPointOf(ant);
    if (!next) return; // It is shut in, and waits.
    const [dx, dy] = [next[0] - ant.x, next[1] - ant.y];
    const share = Math.min(1, stride / Math.hypot(dx, dy));
    ant.x += dx * share;
    ant.y += dy * share;
    ant.angle = Math.atan2(dy, dx);
    ant.isPeppered = isPepperedAfter(this.getGroundAt(ant.x, ant.y), ant.isPeppered);
    if (ant.isPeppered) ant.stamina -= stride;

    if (ant.stamina <= 0) this.onGiveUp(ant);
    else if (Math.hypot(CAKE.x - ant.x, CAKE.y - ant.y) < 1) this.bitesLeft--;
    else return;
    this.ants.delete(ant);
    this.crowd.remove(ant);
  }

  /** Computes the cost of the route `points`, by the same pepper rule as `walk`. */
  private computeEffort(points: CrowdPoint[], { isPeppered }: Ant): number {
    let effort = 0;
    for (let leg = 1; leg < points.length; leg++) {
      const [x, y] = points[leg - 1];
      const [dx, dy] = [points[leg][0] - x, points[leg][1] - y];
      const length = Math.hypot(dx, dy);
      const steps = Math.ceil(length / SCORE_STEP_CELLS);
      for (let step = 1; step <= steps; step++) {
        isPeppered = isPepperedAfter(
          this.getGroundAt(x + (dx * step) / steps, y + (dy * step) / steps),
          isPeppered,
        );
        effort += (length / steps) * (isPeppered ? 1 + PEPPER_PENALTY : 1);
      }
    }
    return effort;
  }

  private hasRouteFrom(position: typeof CAKE): boolean {
    const probeAnt = this.createAnt(position);
    this.crowd.add(probeAnt);
    const hasRoute = this.crowd.routeOf(probeAnt) !== null;
    this.crowd.remove(probeAnt);
    return hasRoute;
  }

  /** Later ants are tougher. */
  private createAnt({ x, y }: typeof CAKE): Ant {
    return { x, y, angle: 0, isPeppered: false, stamina: 9 + this.seconds / 8 };
  }

  private getGroundAt(x: number, y: number): Ground {
    return this.lawn[Math.floor(y)][Math.floor(x)];
  }

  private setGround(x: number, y: number, ground: Ground): void {
    this.lawn[y][x] = ground;
    this.crowd.notify({ x: x + 0.5, y: y + 0.5, radius: 0.5 });
  }
}
