/** A run of events written down as JSON, so that another runtime can check that it computes the same. */

import type { Character } from "./character.js";
import { appraise, initialState } from "./dynamics.js";
import { controls, presence, type Controls, type Presence } from "./expression.js";
import { validated } from "./fields.js";
import { WholeEvent, type Event } from "./state.js";

export interface Trace {
  format: "heartkeep-affect-trace";
  version: 1;
  character: Character;
  steps: { event: WholeEvent; presence: Presence; controls: Controls }[];
}

/** The whole character, and for each event from its initial state, the presence and controls that follow. */
export function recordTrace(character: Character, events: Iterable<Event>): Trace {
  let state = initialState(character);
  const steps = Array.from(events, (given) => {
    const event = validated(WholeEvent, given);
    state = appraise(state, character, event);
    return { event, presence: presence(state, character), controls: controls(state, character) };
  });
  return { format: "heartkeep-affect-trace", version: 1, character, steps };
}
