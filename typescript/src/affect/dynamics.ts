/** How events and the clock change a character. Operations keep the Python kernel's order, and so its last bits. */

import { appraisalOf, type Appraisal, type Character } from "./character.js";
import { entry, validated } from "./fields.js";
import { clamp } from "./numbers.js";
import { WholeEvent, type AffectState, type Event, type Mood } from "./state.js";
import { inHours, inMicroseconds, microsecondsBetween, Moment } from "./time.js";

const EMOTION_CARRY = 0.8;
const FAINTEST_EMOTION = 0.01;
const GOAL_GAIN = 0.25;
const EXPECTATION_RATE = 0.3;
const EXPECTATION_HALF_LIFE_HOURS = 48;
const ATTACHMENT_COMFORT = 0.1;
const STAGE_MARGIN = 0.05;

type Emotions = AffectState["emotions"];
type Relationship = AffectState["relationship"];

export function initialState(character: Character): AffectState {
  const trust = character.starting_trust;
  return {
    version: 1,
    mood: { ...character.resting_mood },
    emotions: {},
    relationship: { stage: stageOf(character, trust, 0, null), trust, attachment: 0, sessions: 0 },
    expectation: 0,
    thought: null,
    at: null,
  };
}

/** The state after time alone has passed. Absence costs no trust or attachment, and time never runs backwards. */
export function decay(state: AffectState, character: Character, at: Date | string): AffectState {
  const given = validated(Moment, at);
  const last = state.at ?? given;
  const now = microsecondsBetween(last, given) < 0 ? last : given;
  const hours = inHours(microsecondsBetween(last, now));
  const { thought } = state;
  const isStale = thought && microsecondsBetween(thought.since, now) > inMicroseconds(character.thought_hours);
  const emotions = Object.entries(state.emotions).map(([name, strength]): [string, number] => {
    const halfLife = entry(character.emotions, name);
    return [name, halfLife ? strength * 0.5 ** (hours / halfLife) : 0];
  });
  return {
    version: 1,
    mood: towardRest(state, character, 0.5 ** (hours / character.mood_half_life_hours)),
    emotions: perceptible(emotions),
    relationship: state.relationship,
    expectation: state.expectation * 0.5 ** (hours / EXPECTATION_HALF_LIFE_HOURS),
    thought: isStale ? null : thought,
    at: now,
  };
}

/** The state after the time up to an event, and then the event. Throws `UnknownEvent` or `Invalid`. */
export function appraise(before: AffectState, character: Character, happened: Event): AffectState {
  const event = validated(WholeEvent, happened);
  const appraisal = appraisalOf(character, event.name);
  const state = decay(before, character, event.at);
  const pleasantness = event.intensity * pleasantnessOf(appraisal, character);
  const surprise = event.name === null ? 0 : pleasantness - state.expectation;
  return {
    version: 1,
    mood: moodAfter(state, character, appraisal, event.intensity, pleasantness, surprise),
    emotions: emotionsAfter(state, appraisal, event.intensity),
    relationship: relationshipAfter(state.relationship, character, appraisal, event),
    expectation: clamp(state.expectation + EXPECTATION_RATE * surprise),
    thought: event.memory_id ? { memory_id: event.memory_id, since: state.at ?? event.at } : state.thought,
    at: state.at,
  };
}

function pleasantnessOf(appraisal: Appraisal, { goals, personality }: Character): number {
  const served = Object.entries(appraisal.goals).reduce((sum, [goal, effect]) => sum + (goals[goal] ?? 0) * effect, 0);
  const plain = appraisal.mood.valence + GOAL_GAIN * served;
  return clamp(plain * (0.5 + (plain > 0 ? personality.extraversion : personality.neuroticism)));
}

function moodAfter(
  state: AffectState,
  character: Character,
  appraisal: Appraisal,
  intensity: number,
  pleasantness: number,
  surprise: number,
): Mood {
  const traits = character.personality;
  const carried = towardRest(state, character, 0.65 + 0.2 * traits.conscientiousness);
  const startle = 0.4 * (1 - traits.openness) * Math.abs(surprise);
  return {
    valence: Math.min(appraisal.max_valence, push(carried.valence, pleasantness)),
    arousal: push(carried.arousal, intensity * appraisal.mood.arousal + startle),
    dominance: push(carried.dominance, intensity * appraisal.mood.dominance),
  };
}

function emotionsAfter(state: AffectState, appraisal: Appraisal, intensity: number): Emotions {
  const emotions = new Map(Object.entries(state.emotions).map(([name, strength]) => [name, EMOTION_CARRY * strength]));
  for (const [name, change] of Object.entries(appraisal.emotions)) {
    emotions.set(name, grow(emotions.get(name) ?? 0, intensity * change));
  }
  return perceptible([...emotions]);
}

function relationshipAfter(
  before: Relationship,
  character: Character,
  appraisal: Appraisal,
  event: WholeEvent,
): Relationship {
  const { agreeableness } = character.personality;
  const readiness = appraisal.trust > 0 ? 0.5 + agreeableness : 1.5 - agreeableness;
  const trust = grow(before.trust, event.intensity * appraisal.trust * readiness);
  const sessions = before.sessions + Number(event.new_session);
  return {
    stage: stageOf(character, trust, sessions, before.stage),
    trust,
    attachment: grow(before.attachment, event.intensity * appraisal.attachment),
    sessions,
  };
}

/** The highest stage earned. The one it is on is kept through a small loss of trust. */
function stageOf(character: Character, trust: number, sessions: number, current: string | null): string {
  return character.stages.reduce((highest, stage) => {
    const needed = stage.trust - (stage.name === current ? STAGE_MARGIN : 0);
    return sessions >= stage.sessions && trust >= needed ? stage : highest;
  }).name;
}

function towardRest({ mood, relationship }: AffectState, { resting_mood: rest }: Character, kept: number): Mood {
  const atEase = clamp(rest.valence + ATTACHMENT_COMFORT * relationship.attachment);
  return {
    valence: clamp(atEase + kept * (mood.valence - atEase)),
    arousal: clamp(rest.arousal + kept * (mood.arousal - rest.arousal)),
    dominance: clamp(rest.dominance + kept * (mood.dominance - rest.dominance)),
  };
}

/** Within -1 to 1, with less effect the nearer the value already is to the end that it is pushed toward. */
function push(value: number, change: number): number {
  const room = value * change > 0 ? 1 - Math.abs(value) : 1;
  return clamp(value + clamp(change) * room);
}

/** Within 0 to 1: a gain is a share of what is missing, and a loss is a share of what there is. */
function grow(value: number, change: number): number {
  return clamp(value + clamp(change) * (change > 0 ? 1 - value : value), 0);
}

function perceptible(emotions: [string, number][]): Emotions {
  return Object.fromEntries(emotions.filter(([, strength]) => strength >= FAINTEST_EMOTION));
}
