import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import * as z from "zod";
import { findJsonLimitError } from "./json-limits.ts";

/** An invalid input file. The message names the location and the cause; the caller adds the file name. */
export class FormatError extends Error {
  constructor(cause: string, path: readonly PropertyKey[] = []) {
    super(escapeControlCharacters(path.length > 0 ? `${z.core.toDotPath(path)}: ${cause}` : cause));
  }
}

/** Escapes control characters, so that text from a file cannot break a line or inject terminal escape sequences. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * The message of a `FormatError` in parentheses, to append to another message. Empty for a library's error, whose text
 * describes its internals.
 */
export function formatErrorDetail(error: unknown): string {
  return error instanceof FormatError ? ` (${error.message})` : "";
}

export const MEGABYTE = 1024 * 1024;

/** Call it before reading a file, so that an oversized one is rejected at once. */
export function assertFileSize(byteCount: number, maxMegabytes: number): void {
  if (byteCount <= maxMegabytes * MEGABYTE) return;
  throw new FormatError(
    `the file is ${(byteCount / MEGABYTE).toFixed(1)} MB, and the limit is ${maxMegabytes} MB`,
  );
}

export function decodeText(
  bytes: Uint8Array,
  errorMessage: string = "not UTF-8 text; save it as UTF-8",
): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new FormatError(errorMessage);
  }
}

export function decodeJson(bytes: Uint8Array): unknown {
  return parseJson(decodeText(bytes));
}

export function parseJson(text: string): unknown {
  const cause = text.length > MEGABYTE && findJsonLimitError(text);
  if (cause) throw new FormatError(cause);
  try {
    return JSON.parse(text);
  } catch {
    throw createJsonSyntaxError(text);
  }
}

/** `JSON.parse` errors differ between engines and often lack a position, so a second parser locates the first error. */
function createJsonSyntaxError(text: string): FormatError {
  // That parser is slow, and a file of this size is not edited by hand.
  if (text.length > 8 * MEGABYTE)
    return new FormatError("not valid JSON: it is damaged, or has been cut off");
  if (text.trim() === "") return new FormatError("not valid JSON: the file is empty");
  const onError: JSONVisitor["onError"] = (code, offset, _length, line, column) => {
    const cause =
      describeSyntaxError(text, offset) ??
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
    throw new FormatError(`not valid JSON: ${cause} on line ${line + 1}, column ${column + 1}`);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    // Any other error is a stack overflow from deep nesting.
    if (error instanceof FormatError) return error;
  }
  return new FormatError("not valid JSON");
}

/**
 * Describes a comment or a trailing comma at `offset`, which are common in hand-edited files. Null for any other error.
 */
function describeSyntaxError(text: string, offset: number): string | null {
  const character = text[offset];
  if (character === "/") return "comments are not allowed, and there is one";
  const isAfterComma = text.slice(0, offset).trimEnd().endsWith(",");
  return isAfterComma && (character === "]" || character === "}")
    ? `remove the comma before the ${character}`
    : null;
}

/** The `version` field of a format that is read in these `versions`, oldest first. */
export function createVersionSchema<Version extends number>(...versions: Version[]): z.ZodLiteral<Version> {
  const latestVersion = versions.at(-1)!;
  return z.literal(versions, {
    error: ({ input }) =>
      typeof input === "number" && input > latestVersion
        ? `${input} is newer than this Siegestrain reads (${latestVersion}); update Siegestrain`
        : undefined,
  });
}

/**
 * Throws unless `data.format` equals `format`, so that a file of another kind does not get an error about its first
 * field.
 */
export function assertFormat(data: unknown, format: string, noun: string): void {
  const actualFormat = getFileFormat(data);
  if (actualFormat === format) return;
  const cause =
    actualFormat === undefined ? "it names no format" : `its format is ${quoteText(actualFormat)}`;
  throw new FormatError(`this is not ${noun}: ${cause}`);
}

/** The `format` field of one of our JSON files. A level has none. */
export function getFileFormat(data: unknown): string | undefined {
  return data instanceof Object && "format" in data && typeof data.format === "string"
    ? data.format
    : undefined;
}

/** Calls `read`, and prefixes `field` to the path in any `FormatError` that it throws. */
export function withFieldPath<Output>(field: string, read: () => Output): Output {
  try {
    return read();
  } catch (error) {
    throw error instanceof FormatError ? new FormatError(`${field}.${error.message}`) : error;
  }
}

/** Calls `read`, and prefixes `location`, such as a layer's name, to any `FormatError` that it throws. */
export function withErrorContext<Output>(location: string, read: () => Output): Output {
  try {
    return read();
  } catch (error) {
    throw error instanceof FormatError ? new FormatError(`${location}: ${error.message}`) : error;
  }
}

/** Truncates `text` to 40 characters, then quotes and escapes it for a one-line message. */
export function quoteText(text: string): string {
  return JSON.stringify(text.slice(0, 40));
}

const PARSE_OPTIONS: z.core.ParseContext<z.core.$ZodIssue> = {
  reportInput: true,
  error: ({ input }) => (input === undefined ? "missing" : undefined),
};

/** A list whose items the caller validates. */
export const uncheckedList = z.custom<unknown[]>(Array.isArray, {
  error: ({ input }) => (input === undefined ? "missing" : "expected a list"),
});

/**
 * A list schema that checks `maxLength` before any item, and stops at the first invalid item. `z.array` would report
 * every one, and a long file has millions.
 */
export function boundedList<Item>(item: z.ZodType<Item>, maxLength: number = Infinity): z.ZodType<Item[]> {
  return uncheckedList
    .refine((list) => list.length <= maxLength, `Too big: expected at most ${maxLength} items`)
    .transform((list, context) => {
      const items: Item[] = [];
      for (const [index, rawItem] of list.entries()) {
        const result = item.safeParse(rawItem, PARSE_OPTIONS);
        if (!result.success) {
          for (const issue of result.error.issues)
            context.addIssue({ ...issue, path: [index, ...issue.path] });
          return z.NEVER;
        }
        items.push(result.data);
      }
      return items;
    });
}

/**
 * Returns `data` parsed by `schema`, or throws its first issue as a `FormatError`. `path` locates `data` within its
 * file.
 */
export function validate<Output>(
  schema: z.ZodType<Output>,
  data: unknown,
  path: readonly PropertyKey[] = [],
): Output {
  const result = schema.safeParse(data, PARSE_OPTIONS);
  if (result.success) return result.data;
  const { issues } = result.error;
  // Report the root cause: a newer `version` also causes unknown fields, and a misspelt field also causes a missing
  // one.
  const issue =
    issues.find((issue) => issue.path.length === 1 && issue.path[0] === "version") ??
    issues.find(({ code }) => code === "unrecognized_keys") ??
    issues[0];
  if (issue.code === "unrecognized_keys")
    throw new FormatError("unknown field", [...path, ...issue.path, issue.keys[0].slice(0, 60)]);
  const cause = issue.message
    .replace(/^Invalid (input|option): /, "")
    .replace(/^Invalid discriminator value\. Expected/, "expected one of");
  // Without the quotes, "1" would seem to be the 1 that was expected.
  const isUnexpectedString = issue.code === "invalid_value" && typeof issue.input === "string";
  throw new FormatError(
    isUnexpectedString ? `${cause}, not the text ${quoteText(issue.input as string)}` : cause,
    [...path, ...issue.path],
  );
}
