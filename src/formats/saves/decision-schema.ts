// The shape of a stored decision. Whether it is legal depends on the world, so playback checks that.
import * as z from "zod";
import { HARMS } from "../../sim/content/creeps.ts";
import type { Decision } from "../../sim/decisions.ts";
import { MAX_PAUSE_TICKS } from "../../sim/waves/orders.ts";
import { boundedList } from "../reading.ts";
import {
  bredTraitSchema,
  MAX_SQUADS,
  ordersSchema,
  strainGenesSchema,
  traitSchema,
} from "./assault-schema.ts";
import { routeSchema, tickSchema } from "./world-schema.ts";

/** A decision, and the tick in which it applied. Its type gives its phase within that tick. */
export type TimedDecision = Decision & { readonly tick: number };

const nonNegativeInteger = z.int().min(0);
const timed = z.strictObject({ tick: tickSchema });

const squadDecisionSchema = z.strictObject({
  squad: nonNegativeInteger,
  baselineScore: z.number().optional(),
  orders: ordersSchema.optional(),
  pauseTicks: nonNegativeInteger.max(MAX_PAUSE_TICKS).optional(),
  trait: traitSchema.optional(),
  strain: strainGenesSchema.extend({ lineage: z.int() }).nullable().optional(),
});

export const decisionSchema: z.ZodType<TimedDecision> = z.discriminatedUnion("type", [
  timed.extend({ type: z.literal("route"), creep: nonNegativeInteger, route: routeSchema }),
  timed.extend({ type: z.literal("plan"), squads: boundedList(squadDecisionSchema, MAX_SQUADS) }),
  timed.extend({ type: z.literal("start"), startTick: nonNegativeInteger }),
  timed.extend({ type: z.literal("cancelReplans") }),
  timed.extend({ type: z.literal("breed"), traits: z.array(bredTraitSchema).max(HARMS.length).optional() }),
]);
