import * as z from "zod";
import { EXTENDED_GENES, type Genome, PAPER_GENES, type PaperGenome } from "../../planners/sea/genome.ts";
import { type PaperPreset, type GenomePreset } from "../../planners/core/planner-names.ts";
import { ARC_COUNT, MAX_ZONE } from "../../planners/sea/risk.ts";
import { assertFormat, validate, createVersionSchema } from "../reading.ts";

export const GENOME_FORMAT = "siegestrain-genome";
export const MAX_GENOME_MEGABYTES = 1;

/** How the lab trained a genome. It is informational only. */
const trainingSchema = z.strictObject({
  seed: z.int().min(0),
  population: z.int().min(1),
  generations: z.int().min(1),
  coasts: z.int().min(0),
  /** The run that won, counting from 1, and how many had finished. */
  run: z.int().min(1),
  runs: z.int().min(1),
});
export type TrainingRecord = z.output<typeof trainingSchema>;

export interface GenomeFile {
  readonly format: typeof GENOME_FORMAT;
  readonly version: 1;
  readonly preset: GenomePreset;
  /**
   * Makes a level's ships search with this paper preset. Without it they use the default planner, which fills in the
   * genes that the paper lacks. The first release always did that, so its replays have no such field.
   */
  readonly planner?: PaperPreset;
  readonly training?: TrainingRecord;
  readonly genes: PaperGenome | Genome;
}

type GeneTable = Record<string, readonly (string | number | boolean)[]>;

function createGenesSchema(table: GeneTable): z.ZodType<PaperGenome | Genome> {
  const genes = Object.fromEntries(Object.entries(table).map(([name, values]) => [name, z.literal(values)]));
  const zones = z.array(z.int().min(1).max(MAX_ZONE)).length(ARC_COUNT);
  return z.strictObject({ ...genes, zones }) as z.ZodType as z.ZodType<PaperGenome | Genome>;
}

export const paperGenesSchema: z.ZodType<PaperGenome | Genome> = createGenesSchema(PAPER_GENES);

const header = z.strictObject({
  format: z.literal(GENOME_FORMAT),
  version: createVersionSchema(1),
  training: trainingSchema.optional(),
});

export const genomeSchema: z.ZodType<GenomeFile> = header.loose().pipe(
  z.discriminatedUnion(
    "preset",
    [
      header.extend({
        preset: z.literal("gamma"),
        genes: createGenesSchema({ ...PAPER_GENES, ...EXTENDED_GENES }),
      }),
      header.extend({
        preset: z.literal("paper"),
        planner: z.literal("paper").optional(),
        genes: paperGenesSchema,
      }),
      header.extend({
        preset: z.literal("paper-literal"),
        planner: z.literal("paper-literal"),
        genes: paperGenesSchema,
      }),
    ],
    'expected "gamma", "paper" or "paper-literal"',
  ) as z.ZodType<GenomeFile, z.output<typeof header>>,
);

export function parseGenome(data: unknown): GenomeFile {
  assertFormat(data, GENOME_FORMAT, "a genome");
  return validate(genomeSchema, data);
}

/** Creates a genome file for `genes`, whose `planner` is the one that they were trained for. */
export function createGenomeFile(
  preset: GenomePreset,
  genes: PaperGenome | Genome,
  training?: TrainingRecord,
): GenomeFile {
  const planner = preset !== "gamma" && { planner: preset };
  return { format: GENOME_FORMAT, version: 1, preset, ...planner, ...(training && { training }), genes };
}

export function encodeGenome(
  preset: GenomePreset,
  genes: PaperGenome | Genome,
  training?: TrainingRecord,
): string {
  const file = createGenomeFile(preset, genes, training);
  const zonesOnOneLine = JSON.stringify(file, null, 2).replace(/\[[^\]]*\]/, `[${genes.zones.join(", ")}]`);
  return `${zonesOnOneLine}\n`;
}
