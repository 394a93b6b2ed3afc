// Every texture in the game, drawn on canvases. Lengths are in cells.
import Phaser from "phaser";
import { CAKE, type Ground, HEIGHT, NESTS, WIDTH } from "./lawn.ts";

type Context = CanvasRenderingContext2D;

export const CELL_PX = 32;
export const CAKE_SLICES = 8;
const SHADOW = "#1d3a1440";
const random = new Phaser.Math.RandomDataGenerator(["picnic"]);
const getRandomOffset = (maxOffset: number): number => random.realInRange(-maxOffset, maxOffset);

function drawOval(
  context: Context,
  colour: string,
  x: number,
  y: number,
  width: number,
  height = width,
): void {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
  context.fill();
}

function drawLine(context: Context, colour: string, width: number, ...xy: number[]): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (let index = 0; index < xy.length; index += 2) context.lineTo(xy[index], xy[index + 1]);
  context.stroke();
}

/** Makes a texture whose origin, while it is drawn, is its centre. */
function createTexture(
  scene: Phaser.Scene,
  key: string,
  width: number,
  height: number,
  draw: (context: Context) => void,
): void {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * CELL_PX,
    height: height * CELL_PX,
  });
  const context = canvas.getContext("2d")!;
  context.setTransform(CELL_PX, 0, 0, CELL_PX, canvas.width / 2, canvas.height / 2);
  draw(context);
  scene.textures.addCanvas(key, canvas);
}

export function createTextures(scene: Phaser.Scene, lawn: Ground[][]): void {
  createTexture(scene, "lawn", WIDTH, HEIGHT, (context) => drawLawn(context, lawn));
  createTexture(scene, "pebble", 1.25, 1.25, (context) => {
    drawOval(context, SHADOW, 0.05, 0.09, 0.54, 0.5);
    drawOval(context, "#7f8790", 0, 0, 0.54, 0.5);
    drawOval(context, "#aab2b8", -0.04, -0.06, 0.46, 0.4);
    drawOval(context, "#d3d9dc", -0.17, -0.2, 0.17, 0.1);
  });
  createTexture(scene, "pepper", 1.5, 1.5, (context) => {
    drawOval(context, "#d8622a90", 0, 0, 0.58);
    for (let grain = 0; grain < 70; grain++)
      drawOval(
        context,
        random.pick(["#b3261a", "#e8511f", "#5d1d12"]),
        getRandomOffset(0.46),
        getRandomOffset(0.46),
        0.045,
      );
  });
  for (const [name, colour] of Object.entries({ ant: "#2b1a12", "peppered-ant": "#d81e12" }))
    for (const pose of [0, 1])
      createTexture(scene, `${name}-${pose}`, 1, 1, (context) => drawAnt(context, colour, pose));
  for (let slices = 0; slices <= CAKE_SLICES; slices++)
    createTexture(scene, `cake-${slices}`, 3, 3, (context) => drawCake(context, slices));
}

function drawLawn(context: Context, lawn: Ground[][]): void {
  context.translate(-WIDTH / 2, -HEIGHT / 2);
  for (let x = 0; x < WIDTH; x += 4) {
    context.fillStyle = x % 8 ? "#96c95e" : "#9dcf66";
    context.fillRect(x, 0, 4, HEIGHT);
  }
  for (let plant = 0; plant < 420; plant++) {
    const [x, y] = [random.frac() * WIDTH, random.frac() * HEIGHT];
    drawLine(
      context,
      "#7fb64c",
      0.05,
      x - 0.12,
      y - 0.2,
      x,
      y,
      x + 0.02,
      y - 0.28,
      x + 0.05,
      y,
      x + 0.17,
      y - 0.18,
    );
    if (plant % 12) continue;
    for (let petal = 0; petal < 6; petal++)
      drawOval(context, "#fff", x + 0.12 * Math.cos(petal), y + 0.12 * Math.sin(petal), 0.07);
    drawOval(context, "#f6c431", x, y, 0.07);
  }

  const forEachCell = (kind: Ground, draw: (x: number, y: number) => void): void =>
    lawn.forEach((row, y) => row.forEach((ground, x) => ground === kind && draw(x + 0.5, y + 0.5)));
  forEachCell("water", (x, y) => drawOval(context, "#b5b071", x, y, 0.9));
  forEachCell("water", (x, y) => drawOval(context, "#55aedb", x, y, 0.74));
  forEachCell("water", (x, y) => drawOval(context, "#7cc8ec", x, y + 0.06, 0.64));
  forEachCell(
    "water",
    (x, y) =>
      random.frac() < 0.5 && drawLine(context, "#e4f6ff", 0.05, x - 0.2, y, x + getRandomOffset(0.2), y),
  );
  forEachCell("bush", (x, y) => drawOval(context, SHADOW, x + 0.12, y + 0.18, 0.66));
  forEachCell("bush", (x, y) => drawOval(context, "#2f6f38", x, y, 0.66));
  forEachCell("bush", (x, y) => {
    for (let leaf = 0; leaf < 12; leaf++)
      drawOval(
        context,
        random.pick(["#3c8442", "#4a984b", "#5aa854"]),
        x + getRandomOffset(0.4),
        y + getRandomOffset(0.4),
        0.17,
      );
    drawOval(context, "#f4a7c4", x + getRandomOffset(0.35), y + getRandomOffset(0.35), 0.08);
  });

  for (const { x, y } of NESTS) {
    ["#b99a62", "#a5814e", "#c4a46c"].forEach((colour, ring) =>
      drawOval(context, colour, x, y, 1.4 - 0.35 * ring),
    );
    for (let crumb = 0; crumb < 60; crumb++)
      drawOval(context, "#7d5c3370", x + getRandomOffset(1.1), y + getRandomOffset(1.1), 0.04);
    drawOval(context, "#35210f", x, y, 0.4);
  }

  context.translate(CAKE.x, CAKE.y);
  context.rotate(-0.14);
  context.fillStyle = SHADOW;
  context.fillRect(-3.15, -3.1, 6.5, 6.5);
  context.fillStyle = "#fffaf0";
  context.fillRect(-3.25, -3.25, 6.5, 6.5);
  context.fillStyle = "#dd4a3f70";
  for (let offset = -3.25; offset < 3; offset += 1) {
    context.fillRect(offset, -3.25, 0.5, 6.5);
    context.fillRect(-3.25, offset, 6.5, 0.5);
  }
}

/** It faces right, and walks on two sets of three legs. */
function drawAnt(context: Context, colour: string, pose: number): void {
  for (const side of [-1, 1]) {
    for (const leg of [-1, 0, 1]) {
      const swing = 0.06 * side * (pose ? 1 : -1) * (leg ? 1 : -1);
      drawLine(
        context,
        colour,
        0.035,
        0.04,
        0,
        0.04 + 0.1 * leg,
        0.15 * side,
        0.04 + 0.22 * leg + swing,
        0.25 * side,
      );
    }
    drawLine(context, colour, 0.03, 0.24, 0, 0.32, 0.12 * side, 0.42, 0.13 * side);
  }
  drawOval(context, colour, -0.19, 0, 0.17, 0.115);
  drawOval(context, colour, 0.04, 0, 0.1, 0.06);
  drawOval(context, colour, 0.21, 0, 0.09, 0.085);
  drawOval(context, "#ffffff50", -0.2, -0.04, 0.08, 0.03);
}

function drawCake(context: Context, slices: number): void {
  drawOval(context, "#0003", 0.05, 0.08, 1.4);
  drawOval(context, "#fff", 0, 0, 1.4);
  drawOval(context, "#e3ebf2", 0, 0, 1.18);
  const sliceAngle = (2 * Math.PI) / CAKE_SLICES;
  for (let slice = 0; slice < slices; slice++) {
    context.rotate(sliceAngle);
    for (const [colour, radius] of [
      ["#6b3a22", 1.1],
      ["#f9c4d2", 0.98],
    ] as const) {
      context.fillStyle = colour;
      context.beginPath();
      context.arc(0.04, 0, radius, -sliceAngle / 2, sliceAngle / 2);
      context.lineTo(0.04, 0);
      context.fill();
    }
    drawOval(context, "#fff", 0.72, 0, 0.19);
    drawOval(context, "#d21f35", 0.72, 0, 0.11);
  }
}
