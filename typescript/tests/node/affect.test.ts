import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as affect from "heartkeep/affect";

interface Cases {
  recorded: affect.Trace[];
  random: { trace: affect.Trace; state: affect.AffectState }[];
  shipped: Record<"companion" | "npc", affect.Character>;
  files: { label: string; text: string; character: affect.Character | null; fields: string[] }[];
}

const python: Cases = JSON.parse(readFileSync("kernel-cases.json", "utf8"));
const companion = affect.loadCharacter();
const rest = affect.initialState(companion);
const at = "2026-03-01T19:00:00Z";

function assertReplays(trace: affect.Trace) {
  const events = trace.steps.map((step) => step.event);
  assert.deepEqual(affect.recordTrace(affect.validateCharacter(trace.character), events), trace);
}

/** `pow` may differ in its last bit from one runtime to another. */
function assertClose(actual: unknown, expected: unknown) {
  if (typeof expected === "number") assert.ok(Math.abs(Number(actual) - expected) < 1e-12, `${actual} ≠ ${expected}`);
  else if (typeof expected !== "object" || expected === null) assert.equal(actual, expected);
  else {
    assert.deepEqual(Object.keys(actual as object), Object.keys(expected));
    Object.values(expected).forEach((value, place) => assertClose(Object.values(actual as object)[place], value));
  }
}

test("the recorded traces replay", () => {
  assert.ok(python.recorded.length >= 4);
  python.recorded.forEach(assertReplays);
});

test("random traces replay", () => {
  assert.ok(python.random.length >= 100);
  for (const { trace } of python.random) assertReplays(trace);
});

test("a state that is stored after every event ends as Python's, and Python's can be read", () => {
  for (const { trace, state: expected } of python.random) {
    let state = affect.initialState(trace.character);
    for (const { event } of trace.steps) {
      state = affect.validateState(JSON.parse(JSON.stringify(affect.appraise(state, trace.character, event))));
    }
    assertClose(state, expected);
    assert.deepEqual(affect.validateState(expected), expected);
  }
});

test("the shipped characters are Python's", () => {
  assert.deepEqual({ companion, npc: affect.loadCharacter("npc") }, python.shipped);
  // @ts-expect-error Only a shipped name will do.
  assert.throws(() => affect.loadCharacter("toString"), /companion, npc/);
});

for (const { label, text, character, fields } of python.files) {
  test(`as in Python, a file with ${JSON.stringify(label)} is ${character ? "read" : "refused"}`, () => {
    if (character) return assert.deepEqual(affect.parseCharacter(text), character);
    const namesThem = (error: unknown) =>
      error instanceof affect.Invalid && fields.every((field) => error.message.includes(field));
    assert.throws(() => affect.parseCharacter(text), namesThem);
  });
}

test("a mistake in the YAML names its line", () => {
  assert.throws(() => affect.parseCharacter("version: 1\nname: a: b"), /line 2/);
  assert.throws(() => affect.parseCharacter("version: 1\nname: a\nname: b"), /line 3: name is given twice/);
});

test("a tie rounds to the even digit, and a near tie by its exact value", () => {
  const shown = (expectation: number) => affect.presence({ ...rest, expectation }, companion).expectation;
  assert.deepEqual([0.03125, 0.09375, -0.03125, 0.00005, 0.00015].map(shown), [0.0312, 0.0938, -0.0312, 1e-4, 1e-4]);
});

test("a Date is the same time as its text, and nothing that is handed in changes", () => {
  const before = structuredClone([rest, companion]);
  const [byDate, byText] = [new Date(at), at].map((at) => affect.appraise(rest, companion, { name: "grief", at }));
  assert.deepEqual(byDate, byText);
  assert.deepEqual([rest, companion], before);
});

test("time alone brings rest, and drops an emotion that the character no longer has", () => {
  const moved = affect.appraise(rest, companion, { name: "grief", at, memory_id: "card-1" });
  const later = affect.decay(moved, companion, "2027-03-01T19:00:00+01:00");
  assert.deepEqual([later.relationship, later.emotions, later.thought], [moved.relationship, {}, null]);
  assert.deepEqual(affect.decay(moved, affect.loadCharacter("npc"), at).emotions, {});
});

test("a bad event or state is refused with its field", () => {
  const appraising = (event: object) => () => affect.appraise(rest, companion, { name: "grief", at, ...event });
  for (const name of ["coronation", "constructor"]) assert.throws(appraising({ name }), affect.UnknownEvent);
  for (const intensity of [2, NaN]) assert.throws(appraising({ intensity }), /^Invalid: intensity/);
  for (const at of ["2026-03-01T19:00:00", "2026-02-30T19:00:00Z", new Date(NaN), Date.now()]) {
    assert.throws(appraising({ at }), /^Invalid: at: must be a Date/);
  }
  assert.throws(appraising({ newSession: true }), /^Invalid: newSession/);
  assert.throws(() => affect.validateState({ ...rest, mood: { valence: 3 } }), /^Invalid: mood.valence/);
});

test("congruence is small, and only for a match", () => {
  assert.deepEqual([affect.congruence(-1, -1), affect.congruence(5, 5), affect.congruence(-0.8, 0.8)], [0.03, 0.03, 0]);
});
