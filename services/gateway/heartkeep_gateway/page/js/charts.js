// Small charts. Each says in words what it shows.

import { el, svg } from "./dom.js";
import { named, percent } from "./words.js";

const chart = (width, height, label, ...marks) =>
  svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, marks);
const text = (x, y, anchor, words, look) => svg("text", { x, y, "text-anchor": anchor, class: look }, words);
const rule = (look, [x1, y1], [x2, y2]) => svg("line", { class: look, x1, y1, x2, y2 });

/** Emotions round a wheel, with the person's usual shares dashed behind them. */
export function radar(shares, usual) {
  const names = Object.keys(shares);
  const largest = Math.max(...Object.values(shares), ...Object.values(usual));
  const point = (index, reach) => {
    const angle = (2 * Math.PI * index) / names.length;
    return [160 + 84 * reach * Math.sin(angle), 112 - 84 * reach * Math.cos(angle)];
  };
  const shape = (look, reach) =>
    svg("polygon", { class: look, points: names.map((name, index) => point(index, reach(name))).join(" ") });
  // The square root keeps faint emotions visible beside a strong one.
  const scaled = (values) => (name) => Math.sqrt((values[name] ?? 0) / largest);
  const label = (name, index) => {
    const [x, y] = point(index, 1.14);
    return text(x, y + 4, ["end", "middle", "start"][Math.sign(Math.round(x - 160)) + 1], named(name));
  };
  return chart(320, 224, `Emotions: ${names.map((name) => `${name} ${percent(shares[name])}`).join(", ")}`,
    [1 / 3, 2 / 3, 1].map((reach) => shape("grid", () => reach)),
    names.map((name, index) => [rule("grid", point(0, 0), point(index, 1)), label(name, index)]),
    Object.keys(usual).length > 0 && shape("usual", scaled(usual)),
    shape("area", scaled(shares)));
}

export function gauge(share, label) {
  const arc = { d: "M 80 96 A 80 80 0 0 1 240 96", pathLength: 1 };
  return chart(320, 108, `${label}, ${percent(share)}`,
    svg("path", { ...arc, class: "track" }),
    svg("path", { ...arc, class: "track reached", "stroke-dasharray": `${share} 2` }),
    text(160, 76, "middle", label, "large"),
    text(160, 96, "middle", percent(share)));
}

/** One valence, from heavy on the left to bright on the right. */
export function scale(valence, label) {
  return chart(320, 44, label,
    rule("track", [10, 12], [310, 12]),
    svg("circle", { class: "dot", cx: 160 + 150 * valence, cy: 12, r: 9 }),
    text(4, 40, "start", "Heavy"),
    text(316, 40, "end", "Bright"));
}

/** Valence over time. `points` are `{x, valence, title}`, oldest first; `usual` is `{valence, spread}`. */
export function timeline(points, { label, from, to, usual }) {
  const [left, right, middle, reach] = [48, 388, 80, 68];
  const span = points.at(-1).x - points[0].x;
  const across = (x) => (span ? left + 8 + ((right - left - 16) * (x - points[0].x)) / span : (left + right) / 2);
  const up = (valence) => middle - reach * Math.max(-1, Math.min(1, valence));
  const level = (look, valence) => rule(look, [left, up(valence)], [right, up(valence)]);
  const band = ({ valence, spread }) => {
    const [top, bottom] = [up(valence + spread), up(valence - spread)];
    return svg("rect", { class: "band", x: left, y: top, width: right - left, height: bottom - top });
  };
  const dot = ({ x, valence, title }) =>
    svg("circle", { class: "dot", cx: across(x), cy: up(valence), r: 3.5 }, svg("title", {}, title));
  return chart(392, 174, `${label}. ${points.slice(-14).map(({ title }) => title).join("; ")}`,
    usual && [band(usual), level("usual", usual.valence)],
    [[1, "Bright"], [0, "Even"], [-1, "Heavy"]].map(([valence, name]) =>
      [level("grid", valence), text(left - 6, up(valence) + 4, "end", name)]),
    svg("polyline", { class: "trace", points: points.map(({ x, valence }) => [across(x), up(valence)]).join(" ") }),
    points.map(dot),
    span ? [text(left, 168, "start", from), text(right, 168, "end", to)] : text(across(0), 168, "middle", to));
}

/** `rows` are `{name, share, value, look}`, with a share from 0 to 1. */
export function bars(rows) {
  return el("ul.bars", {}, rows.map(({ name, share, value = percent(share), look }) => {
    const bar = el("span", { class: look });
    bar.style.width = percent(Math.min(1, Math.abs(share)));
    return el("li", {}, el("span", {}, name), el("small", {}, value), el("div", {}, bar));
  }));
}
