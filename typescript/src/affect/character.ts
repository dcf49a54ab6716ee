/** A character: a temperament, an appraisal table, a ladder of stages and the labels of its presence. */

import * as z from "zod";

import { SHIPPED } from "../generated/characters.js";
import { Count, entry, Invalid, Name, numeric, Signed, Unit, validated } from "./fields.js";
import { Mood } from "./state.js";

const Hours = numeric(z.number().gt(0).max(100_000));
const Label = z.string().regex(/^.{1,120}$/su, "must be 1 to 120 characters");
const Trait = Unit.default(0.5);

const Personality = z.strictObject({
  openness: Trait,
  conscientiousness: Trait,
  extraversion: Trait,
  agreeableness: Trait,
  neuroticism: Trait,
});

/** What one event means to the character, at full intensity. */
const Appraisal = z.strictObject({
  mood: Mood.prefault({}),
  goals: z.record(Name, Signed).default({}),
  emotions: z.record(Name, Signed).default({}),
  trust: Signed.default(0),
  attachment: Signed.default(0),
  max_valence: Signed.default(1),
});

const Stage = z.strictObject({ name: Name, trust: Unit.default(0), sessions: Count.default(0) });

const Condition = z.strictObject({
  emotion: Name.nullable().default(null),
  at_least: Unit.default(0.2),
  valence_above: Signed.nullable().default(null),
  valence_below: Signed.nullable().default(null),
  stages: z.array(Name).default([]),
});

const Mode = z.strictObject({
  name: Name,
  line: Label,
  tone: Label.default("warm"),
  length: numeric(z.number().min(0.5).max(1.5)).default(1),
  when: Condition.nullable().default(null),
});

const Character = z.strictObject({
  version: z.literal(1),
  name: Label,
  personality: Personality.prefault({}),
  resting_mood: Mood.prefault({}),
  mood_half_life_hours: Hours.default(6),
  thought_hours: Hours.default(72),
  starting_trust: Unit.default(0.3),
  goals: z.record(Name, Unit).default({}),
  /** Each emotion that it can carry, with its half-life. */
  emotions: z.record(Name, Hours).default({}),
  events: z.record(Name, Appraisal).refine((events) => Object.keys(events).length > 0, "must have an event"),
  stages: z.array(Stage).min(1),
  modes: z.array(Mode).min(1),
});

export type Appraisal = z.output<typeof Appraisal>;
export type Condition = z.output<typeof Condition>;
export type Mode = z.output<typeof Mode>;
export type Character = z.output<typeof Character>;

const UNMOVED = Appraisal.parse({});

/** The character's appraisal table has no such event. */
export class UnknownEvent extends Error {
  override name = "UnknownEvent";
}

/** A shipped character. */
export function loadCharacter(name: keyof typeof SHIPPED = "companion"): Character {
  const shipped = entry<unknown>(SHIPPED, name);
  if (shipped) return validateCharacter(shipped);
  throw new Invalid(`name: must be one of ${Object.keys(SHIPPED).join(", ")}; parseCharacter reads a file's text`);
}

/** A character from an object with a character file's keys. Throws `Invalid`. */
export function validateCharacter(content: unknown): Character {
  const character = validated(Character, content);
  requireDeclaredNames(character);
  requireEverythingReachable(character);
  return character;
}

export function appraisalOf(character: Character, event: string | null): Appraisal {
  const appraisal = event === null ? UNMOVED : entry(character.events, event.trim().toLowerCase());
  if (appraisal) return appraisal;
  throw new UnknownEvent(`the character has no such event; it knows ${Object.keys(character.events).join(", ")}`);
}

function requireDeclaredNames(character: Character): void {
  const declared = {
    goals: Object.keys(character.goals),
    emotions: Object.keys(character.emotions),
    stages: character.stages.map((stage) => stage.name),
  };
  const need = (place: string, used: string[], section: keyof typeof declared) => {
    const missing = [...new Set(used)].filter((name) => !declared[section].includes(name)).sort();
    if (missing.length) throw new Invalid(`${place}: ${missing.join(", ")} is not listed under \`${section}\``);
  };
  for (const [name, appraisal] of Object.entries(character.events)) {
    need(`events.${name}.goals`, Object.keys(appraisal.goals), "goals");
    need(`events.${name}.emotions`, Object.keys(appraisal.emotions), "emotions");
  }
  for (const { name, when } of character.modes) {
    need(`modes.${name}.when`, when?.emotion ? [when.emotion] : [], "emotions");
    need(`modes.${name}.when`, when?.stages ?? [], "stages");
  }
}

function requireEverythingReachable({ modes, stages }: Character): void {
  if (modes.findIndex((mode) => mode.when === null) !== modes.length - 1) {
    throw new Invalid("modes: the last mode, and no other, must have no `when`");
  }
  if (new Set(stages.map((stage) => stage.name)).size < stages.length) {
    throw new Invalid("stages: each must have its own name");
  }
  for (const [place, high] of stages.entries()) {
    const low = stages[place - 1] ?? high;
    if (high.trust < low.trust || high.sessions < low.sessions) {
      throw new Invalid("stages: each must ask for at least the trust and sessions of the one before");
    }
  }
}
