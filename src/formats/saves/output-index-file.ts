import * as z from "zod";
import { assertFormat, boundedList, validate, createVersionSchema } from "../reading.ts";

const OUTPUT_INDEX_FORMAT = "siegestrain-outputs";
export const OUTPUT_INDEX_NAME = ".siegestrain-outputs.json";
export const MAX_OUTPUT_INDEX_MEGABYTES = 64;

const recordSchema = z.strictObject({
  /** The file's name in the index's directory. */
  name: z.string(),
  /** The command that wrote it, with input paths relative to that directory. */
  command: z.string(),
  /** SHA-256 of the text, with LF line ends. */
  checksum: z.string(),
  /** For an imported level: the digest of each field that the import supplied. */
  digests: z.record(z.string(), z.string()).optional(),
});
export type OutputRecord = z.output<typeof recordSchema>;

const indexSchema = z.strictObject({
  format: z.literal(OUTPUT_INDEX_FORMAT),
  version: createVersionSchema(1),
  outputs: boundedList(recordSchema),
});

export function parseOutputIndex(data: unknown): OutputRecord[] {
  assertFormat(data, OUTPUT_INDEX_FORMAT, "an output index");
  return validate(indexSchema, data).outputs;
}

export function encodeOutputIndex(outputs: readonly OutputRecord[]): string {
  return `${JSON.stringify({ format: OUTPUT_INDEX_FORMAT, version: 1, outputs }, null, 2)}\n`;
}
