// One user's settings.

import { call, mine } from "../api.js";
import { loadSafety } from "../chat/safety.js";
import { differing, field, form, hint, panel, select, toggle } from "../controls.js";
import { el } from "../dom.js";

const WHEN_OFF =
  "When off, nothing is recalled or learned, and new messages are deleted as each conversation ends. " +
  "Earlier memories and conversations stay until you forget or erase them. The times of your conversations, " +
  "and wordless records of mood and risk, are still kept.";
const REVIEW =
  "If you or someone else seems to be in danger, an operator of this service may be told, and may review the stored " +
  "messages around it. Of a private message they learn the level of risk, and never the words.";
const SWITCHES = [
  ["memory_enabled", "Remember me", WHEN_OFF],
  ["check_ins", "Allow check-ins", "A short hello after some days away, if your app delivers them."],
  ["minor", "I am under 18", "You’ll be reminded more often that this is an AI, and to take breaks."],
];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

async function change(changes) {
  const saved = await call("PATCH", mine(), changes);
  // The country and the user's age decide the crisis lines.
  loadSafety().catch(() => {});
  return saved;
}

/** The browser knows each country's name, and which codes are retired aliases, such as UK for GB. */
function countries(chosen) {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const isCountry = (code) =>
    names.of(code) && new Intl.Locale(`und-${code}`).region === code && !NOT_COUNTRIES.includes(code);
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => code === chosen || isCountry(code))
    .map((code) => [code, names.of(code) ?? code])
    .sort(([, a], [, b]) => a.localeCompare(b));
}

function zones(chosen) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const names = new Set([here, chosen, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return [...names].map((name) => [name, name.replaceAll("_", " ") + (name === here ? " (this device)" : "")]);
}

export function settings(current) {
  async function work({ country, timezone, start, end }) {
    const wanted = { country: country || null, timezone, quiet_hours: { start, end } };
    await change(differing(wanted, current));
    current = { ...current, ...wanted };
    return "Settings saved.";
  }
  const clock = (name) => el("input", { name, type: "time", required: true, value: current.quiet_hours[name] });
  const places = [["", "Not set"], ...countries(current.country)];
  return panel("Settings",
    SWITCHES.map(([name, label, help]) => toggle(label, help, current[name], (on) => change({ [name]: on }))),
    form({ submit: "Save settings", work },
      field("Which country are you in?", select({ name: "country" }, places, current.country),
        "So that any crisis lines are ones you can ring."),
      field("Time zone", select({ name: "timezone" }, zones(current.timezone), current.timezone)),
      el("div.pair", {}, field("Quiet from", clock("start")), field("Quiet until", clock("end")))),
    hint(REVIEW));
}
