/** The kinds of value in a character, a state or an event, taken as loosely as pydantic takes them. */

import * as z from "zod";

const SHOWN_ERRORS = 5;
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/** A character, state or event that cannot be used. The message names each field and its cause. */
export class Invalid extends Error {
  override name = "Invalid";
}

export function numeric(schema: z.ZodNumber) {
  const isNumeric = (value: unknown) =>
    typeof value === "boolean" || (typeof value === "string" && DECIMAL.test(value));
  return z.preprocess((value) => (isNumeric(value) ? Number(value) : value), schema);
}

export const Signed = numeric(z.number().min(-1).max(1));
export const Unit = numeric(z.number().min(0).max(1));
export const Count = numeric(z.number().int().min(0));
export const Name = z.string().regex(/^[a-z][a-z0-9_]{0,63}$/);

export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.flatMap(describe);
  const hidden = causes.length - SHOWN_ERRORS;
  throw new Invalid(causes.slice(0, SHOWN_ERRORS).join("; ") + (hidden > 0 ? `; and ${hidden} more` : ""));
}

/** `constructor` is a valid name, so a plain look-up could find what every object inherits. */
export function entry<Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

function describe(issue: z.core.$ZodIssue): string[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => `${[...issue.path, key].join(".")}: is not a known key`);
  }
  const cause = issue.code === "invalid_key" ? issue.issues.map((inner) => inner.message).join(", ") : issue.message;
  return [issue.path.length ? `${issue.path.join(".")}: ${cause}` : cause];
}
