import Phaser from "phaser";
import { type MountedProfiler, mountProfiler, type ProfilerOptions } from "siegestrain";
import { createTextures, CAKE_SLICES, CELL_PX } from "./art.ts";
import { CAKE, type Tool, WIDTH } from "./lawn.ts";
import { type Ant, CAKE_BITES, Picnic } from "./picnic.ts";

type Image = Phaser.GameObjects.Image;

const TOOLS: readonly Tool[] = ["pepper", "pebble"];
const DEPTH = { pepper: 1, trails: 2, pebble: 3, ant: 4, cake: 5 };
/** A slow frame slows the game, so that no ant strides over a cell. */
const MAX_STEP_MS = 50;
/** Only the oldest ants' routes are drawn, since lines are slow without a GPU. */
const MAX_TRAILS = 120;

const getElement = (id: string): HTMLElement => document.getElementById(id)!;

/** Shows a `Picnic`, and passes the player's drags to it. */
export class PicnicScene extends Phaser.Scene {
  picnic!: Picnic;
  private profiler?: MountedProfiler;
  private trails!: Phaser.GameObjects.Graphics;
  private cake!: Image;
  private readonly antImages = new Map<Ant, Image>();
  /** Pepper and pebbles, by `y * WIDTH + x`. */
  private readonly laidImages = new Map<number, Image>();

  create(): void {
    this.picnic = new Picnic((ant) => this.showGivingUp(ant));
    if (!this.textures.exists("lawn")) createTextures(this, this.picnic.lawn);
    this.add.image(0, 0, "lawn").setOrigin(0);
    this.trails = this.add.graphics().setDepth(DEPTH.trails);
    this.cake = this.add
      .image(CAKE.x * CELL_PX, CAKE.y * CELL_PX, `cake-${CAKE_SLICES}`)
      .setDepth(DEPTH.cake);
    this.showLaid();
    this.listenToDrags();

    this.toggleProfiler();
    this.input.keyboard!.on("keydown-P", () => this.toggleProfiler());
    this.events.once("shutdown", () => {
      if (this.profiler) this.toggleProfiler();
      this.antImages.clear();
      this.laidImages.clear();
    });
  }

  update(_: number, elapsedMs: number): void {
    const { picnic } = this;
    picnic.step(Math.min(elapsedMs, MAX_STEP_MS) / 1000);
    this.showAnts();
    this.showTrails();
    const cakeLeft = Math.max(0, picnic.bitesLeft / CAKE_BITES);
    this.cake.setTexture(`cake-${Math.ceil(cakeLeft * CAKE_SLICES)}`);
    getElement("score").textContent = `Cake ${Math.ceil(100 * cakeLeft)}% · ${Math.floor(picnic.seconds)} s`;
    if (cakeLeft === 0) this.end();
  }

  private toggleProfiler(): void {
    const parent = getElement("stage");
    // On a phone, it would cover most of the lawn.
    const options: ProfilerOptions =
      parent.clientWidth < 800 ? { corner: "bottom-right", folded: true } : { parent };
    this.profiler?.unmount();
    this.profiler = this.profiler ? undefined : mountProfiler(this.picnic.crowd, options);
  }

  /** A drag that starts on pepper or a pebble picks that up. Any other lays the chosen tool. */
  private listenToDrags(): void {
    const toCell = ({ x, y }: Phaser.Math.Vector2): [number, number] => [
      Math.floor(x / CELL_PX),
      Math.floor(y / CELL_PX),
    ];
    let applyTool: ((x: number, y: number) => void) | undefined;
    const lastPosition = new Phaser.Math.Vector2();
    const dragTo = ({ position }: Phaser.Input.Pointer): void => {
      if (!applyTool) return;
      // A quick drag skips cells between two events.
      const steps = Math.ceil(lastPosition.distance(position) / 4) || 1;
      for (let step = 1; step <= steps; step++)
        applyTool(...toCell(lastPosition.clone().lerp(position, step / steps)));
      lastPosition.copy(position);
      this.showLaid();
    };
    this.input.on("pointerdown", (pointer: Phaser.Input.Pointer) => {
      const [x, y] = toCell(lastPosition.copy(pointer.position));
      const existingTool = TOOLS.find((tool) => tool === this.picnic.lawn[y]?.[x]);
      const selectedTool = new FormData(getElement("tools") as HTMLFormElement).get("tool") as Tool;
      applyTool = existingTool
        ? (x, y) => this.picnic.pickUp(existingTool, x, y)
        : (x, y) => this.picnic.lay(selectedTool, x, y);
      dragTo(pointer);
    });
    this.input.on("pointermove", dragTo);
    for (const release of ["pointerup", "pointerupoutside"])
      this.input.on(release, () => (applyTool = undefined));
  }

  private showLaid(): void {
    this.picnic.lawn.flat().forEach((ground, cell) => {
      if (this.laidImages.get(cell)?.texture.key === ground) return;
      this.laidImages.get(cell)?.destroy();
      this.laidImages.delete(cell);
      if (ground !== "pepper" && ground !== "pebble") return;
      const [x, y] = [(cell % WIDTH) + 0.5, Math.floor(cell / WIDTH) + 0.5];
      const image = this.add.image(x * CELL_PX, y * CELL_PX, ground).setDepth(DEPTH[ground]);
      this.laidImages.set(cell, image.setRotation(Phaser.Math.FloatBetween(-0.6, 0.6)));
    });
    for (const tool of TOOLS) getElement(tool).textContent = String(this.picnic.getStock(tool));
  }

  private showAnts(): void {
    for (const [ant, image] of this.antImages) {
      if (this.picnic.ants.has(ant)) continue;
      image.destroy();
      this.antImages.delete(ant);
    }
    for (const ant of this.picnic.ants) {
      const image = this.antImages.getOrInsertComputed(ant, () =>
        this.add.image(0, 0, "ant-0").setDepth(DEPTH.ant),
      );
      const pose = Math.floor(10 * this.picnic.seconds + ant.x) % 2;
      image.setTexture(`${ant.isPeppered ? "peppered-ant" : "ant"}-${pose}`);
      image.setPosition(ant.x * CELL_PX, ant.y * CELL_PX);
      image.rotation += 0.3 * Phaser.Math.Angle.Wrap(ant.angle - image.rotation);
    }
  }

  private showTrails(): void {
    const trails = this.trails.clear().lineStyle(2, 0xfffbe0, 0.16);
    for (const ant of [...this.picnic.ants].slice(0, MAX_TRAILS)) {
      trails.beginPath().moveTo(ant.x * CELL_PX, ant.y * CELL_PX);
      for (const [x, y] of this.picnic.crowd.routeOf(ant) ?? []) trails.lineTo(x * CELL_PX, y * CELL_PX);
      trails.strokePath();
    }
  }

  private showGivingUp({ x, y }: Ant): void {
    const image = this.add.image(x * CELL_PX, y * CELL_PX, "peppered-ant-0").setDepth(DEPTH.ant);
    this.tweens.add({
      targets: image,
      y: "-=24",
      angle: 540,
      alpha: 0,
      duration: 600,
      onComplete: () => image.destroy(),
    });
  }

  private end(): void {
    this.scene.pause();
    const ending = getElement("ending");
    ending.querySelector("p")!.textContent = `The cake lasted ${Math.floor(this.picnic.seconds)} seconds.`;
    ending.hidden = false;
    ending.querySelector("button")!.onclick = () => {
      ending.hidden = true;
      this.scene.restart();
    };
  }
}
