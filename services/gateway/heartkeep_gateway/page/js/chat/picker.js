// Choosing whom to talk to.

import { get } from "../api.js";
import { characters, chosen, setCharacters } from "../character.js";
import { byId, el, fill } from "../dom.js";

async function allCharacters(cursor) {
  const { items, next } = await get("api/characters", { limit: 500, cursor });
  return next ? [...items, ...(await allCharacters(next))] : items;
}

/** Returns a word of explanation if the chosen character has been deleted. */
export async function loadPicker() {
  const explanation = setCharacters(await allCharacters());
  const [picker, options] = [byId("character"), [{ id: "", name: "Default companion" }, ...characters()]];
  // Replacing the options would close the list on someone who has just opened it.
  const wanted = options.map(({ id, name }) => el("option", { value: id }, name));
  const same = wanted.length === picker.length && wanted.every((option, place) => option.isEqualNode(picker[place]));
  if (!same) fill(picker, wanted);
  picker.value = chosen()?.id ?? "";
  byId("picker").hidden = !characters().length;
  return explanation;
}

export const memoryNote = ({ name, memory }) =>
  memory === "own"
    ? `${name} keeps a separate memory: no other companion recalls what you say here.`
    : `${name} shares this conversation and its memory with the default companion.`;
