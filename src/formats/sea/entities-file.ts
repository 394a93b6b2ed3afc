// The JSON file that lists the boats on a sea map.
import * as z from "zod";
import type { Chart } from "../../planners/core/geometry/chart.ts";
import type { Entity } from "../../planners/sea/risk.ts";
import { FormatError, boundedList, validate } from "../reading.ts";

const MAX_ENTITIES = 10_000;

/** @param degrees Clockwise from +x. */
export function createEntity(x: number, y: number, degrees: number): Entity {
  // Rounded, so that a boat heading due north is exactly that, in every engine.
  const [headingX, headingY] = [Math.cos, Math.sin].map((trigFunction) =>
    Number(trigFunction((degrees * Math.PI) / 180).toFixed(9)),
  );
  return { x, y, headingX, headingY };
}

export function parseEntities(data: unknown, { width, height }: Chart): Entity[] {
  if (!Array.isArray(data)) throw new FormatError("this is not an entities file: it is not a list of boats");
  const createCoordinateSchema = (side: number): z.ZodNumber =>
    z.number().refine((value) => value >= 0 && value < side, `is off the ${width} × ${height} map`);
  const entity = z.strictObject({
    x: createCoordinateSchema(width),
    y: createCoordinateSchema(height),
    heading: z.number().min(-720).max(720),
  });
  return validate(boundedList(entity, MAX_ENTITIES), data).map(({ x, y, heading }) =>
    createEntity(x, y, heading),
  );
}
