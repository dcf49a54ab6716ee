// The stored characters, and the one that this tab talks to. A reload keeps the choice.

const CHOSEN = "heartkeep.character";
const DELETED = "heartkeep.deleted-character";

let known = [];

const stored = (key) => JSON.parse(sessionStorage.getItem(key));
const voiceOf = ({ name, affect }) => affect?.name ?? name;

export const characters = () => known;
export const nameOf = (id) => known.find((one) => one.id === id)?.name ?? id;

/** Null for the default companion. */
export const chosen = () => stored(CHOSEN);

/** What to add to a body or a query. */
export const inCharacter = (character = chosen()) => (character ? { character: character.id } : {});

/** The id of the chosen character, if its memory is its own. */
export const keeper = () => (chosen()?.memory === "own" ? chosen().id : undefined);

export function choose(id) {
  const found = known.find((one) => one.id === id);
  const kept = found && { id, name: found.name, memory: found.memory, voice: voiceOf(found) };
  sessionStorage.setItem(CHOSEN, JSON.stringify(kept ?? null));
}

/** Go back to the default, since the chosen one has been deleted. Returns the words that say so. */
export function fallBack() {
  const gone = chosen();
  if (!gone) return null;
  sessionStorage.setItem(DELETED, JSON.stringify(gone));
  choose(null);
  return `${gone.name} is no longer here, so you are back with the default companion. What you shared is in Memories.`;
}

/** Returns `fallBack`'s words if the chosen one is not among them. */
export function setCharacters(all) {
  known = all;
  return all.some(({ id }) => id === chosen()?.id) ? choose(chosen().id) : fallBack();
}

/** Those who share a memory share one stored presence, which is that of whoever spoke last. */
export function isPresenceOf(character, presence) {
  if (character) return character.memory === "own" || presence.character === character.voice;
  return ![stored(DELETED)?.voice, ...known.map(voiceOf)].includes(presence.character);
}
