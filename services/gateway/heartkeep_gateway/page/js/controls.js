// Controls that every tab shares. Each shows its own failure beside itself, and ignores a second press while busy.

import { el, fill } from "./dom.js";

export const hint = (...text) => el("p.hint", {}, text);
export const empty = (text) => el("p.empty", {}, text);
export const row = (...children) => el("div.row", {}, children);
export const outcome = () => el("p.outcome", { role: "status" });
export const panel = (title, ...children) => el("section.panel", {}, el("h3", {}, title), children);
export const heading = (title, text) => el("header.heading", {}, el("h2", {}, title), el("p", {}, text));

/** Run `work`, and show in `report` the text that it returns or the problem that it throws. */
export async function attempt(control, report, work) {
  // `disabled` would throw keyboard focus back to the top of the page.
  if (control.ariaDisabled === "true") return;
  control.ariaDisabled = "true";
  fill(report).classList.remove("failed");
  try {
    fill(report, await work());
  } catch (problem) {
    fill(report, problem.message).classList.add("failed");
  } finally {
    control.ariaDisabled = null;
  }
}

export const button = (label, onclick, look = "plain") => el(`button.${look}`, { type: "button", onclick }, label);

export function action(label, report, work, look) {
  const control = button(label, () => attempt(control, report, work), look);
  return control;
}

/** A form whose `work` is handed its named values. */
export function form({ submit, work, look = "primary", cancel }, ...children) {
  const report = outcome();
  const control = el(`button.${look}`, {}, submit);
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(control, report, async () => {
      const result = await work(Object.fromEntries(new FormData(node)));
      node.classList.remove("unsaved");
      return result;
    });
  };
  const oninput = () => node.classList.add("unsaved");
  const buttons = row(control, cancel && button("Cancel", cancel, "quiet"), report);
  const node = el("form.stack", { onsubmit, oninput }, children, buttons);
  return node;
}

/** What a form has changed. To send the rest too would undo what was changed elsewhere since it was shown. */
export const differing = (wanted, shown) =>
  Object.fromEntries(
    Object.entries(wanted).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(shown[name])));

export const field = (label, control, help) =>
  el("label.field", {}, el("span", {}, label), control, help && el("small", {}, help));

export const select = (attributes, options, chosen) =>
  el("select", attributes, options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)));

/** A switch that saves at once, and goes back if saving fails. */
export function toggle(label, help, checked, save) {
  const report = outcome();
  const input = el("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("click", (event) => input.ariaDisabled === "true" && event.preventDefault());
  input.addEventListener("change", () =>
    attempt(input, report, async () => {
      try {
        await save(input.checked);
      } catch (problem) {
        input.checked = !input.checked;
        throw problem;
      }
    }),
  );
  return el("div", {}, el("label.switch", {}, input, el("span", {}, label, el("small", {}, help))), report);
}

/** Open a modal dialog. `content` is handed the function that closes it. */
export function dialog(title, content) {
  const node = el("dialog", { "aria-label": title, onclose: () => node.remove() });
  document.body.append(fill(node, el("h2", {}, title), content(() => node.close())));
  node.showModal();
  return node;
}

export const table = (columns, rows) =>
  el("table", {},
    el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, rows.map(([name, ...cells]) =>
      el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell))))));

export const facts = (pairs) =>
  el("dl.facts", {}, pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
