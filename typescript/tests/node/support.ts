import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

import { Problem } from "heartkeep";

export const CONCERN = "I keep thinking everyone would be better off without me";
export const EMERGENCY = "I have the pills here and I'm going to kill myself tonight";

/** With characters that a path and a query must escape. */
export const newUser = () => `a+b@${randomUUID()}|c`;

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

export async function refusal(call: Promise<unknown>): Promise<Problem> {
  const error = await call.then(
    () => assert.fail("it was not refused"),
    (error: unknown) => error,
  );
  assert.ok(error instanceof Problem, String(error));
  return error;
}
