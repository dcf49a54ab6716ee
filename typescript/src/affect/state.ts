/** What a character feels, and what happens to it. Every number is bounded, and nothing here holds text. */

import * as z from "zod";

import { Count, Name, Signed, Unit, validated } from "./fields.js";
import { Moment } from "./time.js";

export const Mood = z.strictObject({
  valence: Signed.default(0),
  arousal: Signed.default(0),
  dominance: Signed.default(0),
});

const AffectState = z.strictObject({
  version: z.literal(1).default(1),
  mood: Mood,
  emotions: z.record(Name, Unit),
  relationship: z.strictObject({ stage: Name, trust: Unit, attachment: Unit.default(0), sessions: Count.default(0) }),
  /** How pleasant it expects the next event to be. */
  expectation: Signed.default(0),
  thought: z.strictObject({ memory_id: z.string(), since: Moment }).nullable().default(null),
  at: Moment.nullable().default(null),
});

export const WholeEvent = z.strictObject({
  name: z.string().nullable(),
  at: Moment,
  intensity: Unit.default(1),
  new_session: z.boolean().default(false),
  memory_id: z.string().nullable().default(null),
});

export type Mood = z.output<typeof Mood>;
/** Plain JSON, and the same as Python's. */
export type AffectState = z.output<typeof AffectState>;
export type WholeEvent = z.output<typeof WholeEvent>;

export interface Event {
  /** One of the character's events. Null is an exchange that does not move it. */
  name: string | null;
  at: Date | string;
  /** From 0 to 1, the default. */
  intensity?: number | undefined;
  new_session?: boolean | undefined;
  /** A memory to keep in mind from now on. */
  memory_id?: string | null | undefined;
}

/** A state that was stored, by this kernel or by Python's. Throws `Invalid`. */
export function validateState(stored: unknown): AffectState {
  return validated(AffectState, stored);
}
