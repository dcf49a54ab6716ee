/**
 * A character's own affect: bounded, deterministic and replayable. Needs no server.
 *
 * Every function is pure: it is handed the time, and returns a new state.
 */

export { loadCharacter, UnknownEvent, validateCharacter, type Character } from "./character.js";
export { parseCharacter } from "./character-file.js";
export { appraise, decay, initialState } from "./dynamics.js";
export { congruence, controls, presence, type Controls, type Presence } from "./expression.js";
export { Invalid } from "./fields.js";
export { validateState, type AffectState, type Event, type Mood } from "./state.js";
export { recordTrace, type Trace } from "./trace.js";
