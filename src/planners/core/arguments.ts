// Argument checks that all of the library's entry points share.

/**
 * Throws a TypeError unless `value` is an object whose keys are all in `acceptedKeys`. The keys of a class instance
 * are not checked, because its methods may keep their own state in it.
 * @param subject Names the argument in the message, such as `"createLanePlanner: options"`.
 */
export function assertKnownKeys(subject: string, value: unknown, acceptedKeys: readonly string[]): void {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new TypeError(`${subject} must be an object, not ${formatValue(value)}`);
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return;
  const unknownKey = Object.keys(value).find((key) => !acceptedKeys.includes(key));
  if (unknownKey === undefined) return;
  throw new TypeError(
    `${subject} has an unknown key "${unknownKey}"; accepted keys: ${acceptedKeys.join(", ") || "none"}`,
  );
}

/** For a function that has no options parameter. Throws if `extraArgument` is an object that has a key. */
export function assertNoOptions(subject: string, extraArgument: unknown): void {
  if (typeof extraArgument === "object" && extraArgument !== null && !Array.isArray(extraArgument))
    assertKnownKeys(subject, extraArgument, []);
}

/** Accepts `undefined`, which selects the default. */
export function assertOptionalType(
  name: string,
  value: unknown,
  type: "boolean" | "function" | "string",
): void {
  if (value !== undefined && typeof value !== type)
    throw new TypeError(`${name} must be a ${type}, not ${formatValue(value)}`);
}

/** Accepts `undefined`, which selects the default. */
export function assertSeed(seed: unknown): void {
  if (seed !== undefined && typeof seed !== "string" && !Number.isFinite(seed))
    throw new TypeError(`seed must be a number or a string, not ${formatValue(seed)}`);
}

/** Formats a value for an error message, so that `"3"` and `3` differ. */
export function formatValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value))
    return value.length > 4 ? `an array of ${value.length} items` : `[${value.map(String).join(", ")}]`;
  if (value instanceof Promise) return "a promise";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Formats an object's fields for an error message, as in `{ x: 3, y: "4" }`. */
export function formatFields(fields: object): string {
  const entries = Object.entries(fields).map(([name, value]) => `${name}: ${formatValue(value)}`);
  return `{ ${entries.join(", ")} }`;
}
