import Ajv from "ajv";
import * as fc from "fast-check";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import * as z from "zod";
import { parseLevel } from "../../../src/formats/level/file.ts";
import { levelFileSchema } from "../../../src/formats/level/schema.ts";
import { readJson } from "../../fixtures/games.ts";
import { createJsonMutations } from "../../fixtures/mutations.ts";
import { SHIPPED_LEVELS } from "../../fixtures/shipped-levels.ts";

const SCHEMA_PATH = "public/level.schema.json";
const matchesSchema = (file) => new Ajv().validate(readJson(SCHEMA_PATH), file);

test("the published schema matches levelFileSchema (vitest -u regenerates it)", async () => {
  const schema = z.toJSONSchema(levelFileSchema, { io: "input", target: "draft-07" });
  const text = await format(JSON.stringify(schema), {
    ...(await resolveConfig(SCHEMA_PATH)),
    parser: "json",
  });
  await expect(text).toMatchFileSnapshot(`../../../${SCHEMA_PATH}`);
});

test("every shipped level fits it, and may point to it", () => {
  for (const [id, level] of SHIPPED_LEVELS) {
    const file = { $schema: `../${SCHEMA_PATH}`, ...readJson(`levels/${id}.json`) };
    expect(matchesSchema(file), id).toBe(true);
    expect(parseLevel(file)).toEqual(level);
  }
});

test("Ajv and levelFileSchema accept the same mutated levels", async () => {
  const validate = new Ajv().compile(readJson(SCHEMA_PATH));
  const file = readJson("levels/first-light.json");
  const expectSameVerdict = (mutatedFile) =>
    void expect(validate(mutatedFile)).toBe(levelFileSchema.safeParse(mutatedFile).success);
  await fc.assert(fc.property(createJsonMutations(file), expectSameVerdict), { seed: 1, numRuns: 300 });
  for (const start of [[1], [1, 2, 3]]) expectSameVerdict({ ...file, lanes: [{ ...file.lanes[0], start }] });
  expectSameVerdict({ ...file, live: 3 });
});
