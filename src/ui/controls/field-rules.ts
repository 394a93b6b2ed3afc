// Validation rules and error messages for number and text fields.

export type Parsed<Value> = { readonly value: Value } | { readonly error: string };

export interface NumberRule {
  readonly min: number;
  readonly max: number;
  /** The increment of the arrow buttons. If undefined, only integers are valid. */
  readonly step?: number;
}

export const SEED_RULE: NumberRule = { min: 0, max: Number.MAX_SAFE_INTEGER };

export function parseNumber(text: string, { min, max, step }: NumberRule): Parsed<number> {
  const value = text.trim() === "" ? NaN : Number(text);
  const formatBound = (bound: number): string => bound.toLocaleString("en");
  if (value < min) return { error: `must be at least ${formatBound(min)}` };
  if (value > max) return { error: `must be at most ${formatBound(max)}` };
  if (Number.isNaN(value) || (!step && !Number.isInteger(value)))
    return { error: `must be a ${step ? "" : "whole "}number` };
  // Adding zero turns a typed "-0" into 0.
  return { value: value + 0 };
}

export interface TextRule {
  readonly maxCharacters: number;
  readonly allowsEmpty?: boolean;
  /** Names that are already in use, and so are rejected. */
  readonly usedNames?: readonly string[];
}

export function parseText(text: string, { maxCharacters, allowsEmpty, usedNames }: TextRule): Parsed<string> {
  const value = text.trim();
  if (value === "" && !allowsEmpty) return { error: "cannot be empty" };
  if (value.length > maxCharacters)
    return { error: `has ${value.length} characters, and the limit is ${maxCharacters}` };
  if (usedNames?.includes(value)) return { error: `must be unique, and “${value}” is taken` };
  return { value };
}
