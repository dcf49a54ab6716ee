// The API's names and numbers, as a person would say them.

const NAMES = {
  episode: "Something you said",
  exact: "Exact words",
  personal_fact: "About you",
  relationship_context: "Someone in your life",
  user_goal: "Goal",
  coping_strategy: "Something that helps",
  follow_up_intent: "To follow up",
  unresolved_theme: "Still open",
  session_summary: "Summary",
  superseded: "Replaced",
  builtin: "Built-in composer",
  share_joy: "Share good news",
};

export function named(name) {
  const spaced = name.replaceAll("_", " ");
  return Object.hasOwn(NAMES, name) ? NAMES[name] : spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export const percent = (share) => `${Math.round(share * 100)}%`;
export const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString()} ${count === 1 ? one : many}`;

export const memories = (count) => counted(count, "memory", "memories");

export function day(moment) {
  // A date with no time would be read as midnight UTC, which is the day before in the Americas.
  const date = new Date(moment.includes("T") ? moment : `${moment}T12:00`);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

export const dayAndTime = (moment) =>
  `${day(moment)}, ${new Date(moment).toLocaleTimeString(undefined, { timeStyle: "short" })}`;

const MOODS = [[-0.5, "Heavy"], [-0.15, "A little low"], [0.15, "Even"], [0.5, "Fairly light"], [Infinity, "Bright"]];
export const mood = (valence) => MOODS.find(([below]) => valence < below)[1];

/** A card's text, with its exact words where the text lacks them. */
export const wording = ({ text, exact_value: exact }) => (exact && !text.includes(exact) ? `${text}: ${exact}` : text);
