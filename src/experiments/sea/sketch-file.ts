// What the lab keeps of "Train a ship" in the browser's storage.
import * as z from "zod";
import {
  assertFormat,
  FormatError,
  parseJson,
  validate,
  createVersionSchema,
} from "../../formats/reading.ts";
import { type GenomeFile, genomeSchema } from "../../formats/sea/genome-file.ts";
import { type GenomePreset, GENOME_PRESETS } from "../../planners/core/planner-names.ts";
import { createExampleSketch, MAX_BOATS, type Sketch } from "./sketch.ts";
import type { TRAINING_SIZES } from "./sketch-training.ts";

const SKETCH_FORMAT = "siegestrain-sketch";
const MAX_SIDE_CELLS = 512;

/** A drawing, the settings for its next training, and the genomes that can be tried on it. */
export interface SketchProject {
  readonly sketch: Sketch;
  readonly size: keyof typeof TRAINING_SIZES;
  readonly preset: GenomePreset;
  readonly seed: number;
  /** The last finished training's winner. `sketch` is the drawing that it trained on, or null if that is no longer kept. */
  readonly trained: { readonly genome: GenomeFile; readonly sketch: Sketch | null } | null;
  /** A genome from a file, or from an unfinished training. It is shown in place of the trained one, which it does not replace. */
  readonly opened: { readonly genome: GenomeFile; readonly name: string } | null;
}

export function createExampleProject(): SketchProject {
  return {
    sketch: createExampleSketch(),
    size: "quick",
    preset: "gamma",
    seed: 1,
    trained: null,
    opened: null,
  };
}

const coordinate = z.int().min(0);
const fileSchema = z.strictObject({
  format: z.literal(SKETCH_FORMAT),
  version: createVersionSchema(1),
  water: z
    .array(
      z
        .string()
        .max(MAX_SIDE_CELLS)
        .regex(/^[~.]+$/, 'expected "~" for water and "." for land'),
    )
    .min(1)
    .max(MAX_SIDE_CELLS),
  route: z.array(z.tuple([coordinate, coordinate])),
  boats: z
    .array(z.strictObject({ x: coordinate, y: coordinate, heading: z.int().min(0).max(360) }))
    .max(MAX_BOATS),
  size: z.enum(["quick", "full"]),
  preset: z.enum(GENOME_PRESETS),
  seed: z.int().min(0),
  trained: z.strictObject({ genome: genomeSchema, isOnThisSketch: z.boolean() }).nullable(),
  opened: z.strictObject({ genome: genomeSchema, name: z.string() }).nullable(),
});

export function encodeSketchProject({ sketch, trained, ...rest }: SketchProject): string {
  const { width, height, route, boats } = sketch;
  const marks = Array.from(sketch.water, (isWater) => (isWater ? "~" : ".")).join("");
  return JSON.stringify({
    ...{ format: SKETCH_FORMAT, version: 1, ...rest },
    trained: trained && { genome: trained.genome, isOnThisSketch: trained.sketch === sketch },
    ...{ boats, route },
    water: Array.from({ length: height }, (_, y) => marks.slice(y * width, (y + 1) * width)),
  });
}

/** Throws a `FormatError` if the text cannot be used. */
export function parseSketchProject(text: string): SketchProject {
  const data = parseJson(text);
  assertFormat(data, SKETCH_FORMAT, "a drawing");
  const { water: rows, route, boats, size, preset, seed, trained, opened } = validate(fileSchema, data);
  const [width, height] = [rows[0].length, rows.length];
  if (rows.some((row) => row.length !== width)) throw new FormatError("its rows differ in length", ["water"]);
  const isOutOfBounds = (x: number, y: number): boolean => x >= width || y >= height;
  if (route.some(([x, y]) => isOutOfBounds(x, y))) throw new FormatError("leaves the map", ["route"]);
  if (boats.some(({ x, y }) => isOutOfBounds(x, y))) throw new FormatError("one is off the map", ["boats"]);
  const water = Uint8Array.from(rows.join(""), (mark) => Number(mark === "~"));
  const sketch = { width, height, water, route, boats };
  return {
    ...{ sketch, size, preset, seed, opened },
    trained: trained && { genome: trained.genome, sketch: trained.isOnThisSketch ? sketch : null },
  };
}
