/** How a state shows: in the presence payload, in the shape of a reply, and in what comes to mind. */

import type { Character, Condition, Mode } from "./character.js";
import { entry } from "./fields.js";
import { clamp, rounded } from "./numbers.js";
import type { AffectState, Mood } from "./state.js";

const TEMPERATURE_RANGE = [0.4, 1] as const;
const LENGTH_RANGE = [0.5, 1.5] as const;
const MOST_CONGRUENCE = 0.03;

export interface Presence {
  character: string;
  mode: string;
  line: string;
  affect: Mood;
  emotions: Record<string, number>;
  relationship: AffectState["relationship"];
  expectation: number;
  carried_thought: string | null;
}

export interface Controls {
  temperature: number;
  /** A factor on the reply's usual length. */
  length: number;
  tone: string;
}

/** What an interface can show. */
export function presence(state: AffectState, character: Character): Presence {
  const { name, line } = modeOf(state, character);
  const { stage, trust, attachment, sessions } = state.relationship;
  return {
    character: character.name,
    mode: name,
    line,
    affect: allRounded(state.mood),
    emotions: allRounded(state.emotions),
    relationship: { stage, trust: rounded(trust), attachment: rounded(attachment), sessions },
    expectation: rounded(state.expectation),
    carried_thought: state.thought?.memory_id ?? null,
  };
}

/** A calm or subdued character says less, and says it more predictably. */
export function controls(state: AffectState, character: Character): Controls {
  const { length, tone } = modeOf(state, character);
  const { arousal, valence } = state.mood;
  return {
    temperature: rounded(clamp(0.7 + 0.2 * arousal + 0.1 * valence, ...TEMPERATURE_RANGE)),
    length: rounded(clamp(length * (1 + 0.15 * arousal + 0.15 * valence), ...LENGTH_RANGE)),
    tone,
  };
}

/** A term to add to a relevant memory's score when it matches the mood: enough to break a near tie, no more. */
export function congruence(moodValence: number, memoryValence: number): number {
  return MOST_CONGRUENCE * Math.max(0, clamp(moodValence) * clamp(memoryValence));
}

function modeOf(state: AffectState, character: Character): Mode {
  // A valid character's last mode has no condition.
  return character.modes.find((mode) => mode.when === null || holds(mode.when, state))!;
}

function holds(when: Condition, state: AffectState): boolean {
  return (
    (when.emotion === null || (entry(state.emotions, when.emotion) ?? 0) >= when.at_least) &&
    (when.valence_above === null || state.mood.valence > when.valence_above) &&
    (when.valence_below === null || state.mood.valence < when.valence_below) &&
    (when.stages.length === 0 || when.stages.includes(state.relationship.stage))
  );
}

function allRounded<Values extends Record<string, number>>(values: Values): Values {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, rounded(value)])) as Values;
}
