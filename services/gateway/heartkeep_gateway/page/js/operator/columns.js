// A chart of stacked columns, one a day, with its figures in a table beneath.

import { empty, panel, table } from "../controls.js";
import { el, svg } from "../dom.js";
import { day } from "../words.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [392, 150, 40, 8, 126];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const brief = (number) => number.toLocaleString(undefined, { notation: "compact" });
const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

/** A round, even number, so that the line halfway up is a whole one. */
function ceiling(most) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return Math.ceil(most / step) * step;
}

function chart(days, series, label) {
  const top = ceiling(Math.max(...days.map((one) => sum(series.map(({ of }) => of(one))))));
  const [each, up] = [(WIDTH - LEFT) / days.length, (value) => BOTTOM - ((BOTTOM - TOP) * value) / top];
  const level = (value) => [
    svg("line", { class: "grid", x1: LEFT, x2: WIDTH, y1: up(value), y2: up(value) }),
    text(LEFT - 6, up(value) + 4, "end", brief(value)),
  ];
  function column(one, place) {
    let reached = 0;
    return series.filter(({ of }) => of(one) > 0).map(({ name, look, of }) => {
      const [foot, head] = [up(reached), up((reached += of(one)))];
      return svg("rect", { class: look, x: LEFT + each * (place + 0.1), width: each * 0.8, y: head, height: foot - head },
        svg("title", {}, `${day(one.day)}, ${name}: ${of(one).toLocaleString()}`));
    });
  }
  return svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, top / 2, top].map(level),
    days.map(column),
    text(LEFT, HEIGHT - 4, "start", day(days[0].day)),
    text(WIDTH, HEIGHT - 4, "end", day(days.at(-1).day)));
}

/** `series` are `{name, look, of}`, where `of` reads a day's number. `total` sums a series up for the legend. */
export function columns(title, days, series, total = sum) {
  const busy = days.filter((one) => series.some(({ of }) => of(one) > 0));
  if (busy.length === 0) return panel(title, empty("None in these days."));
  const totals = series.map(({ name, of }) => `${name}: ${total(days.map(of)).toLocaleString()}`);
  const rows = busy.toReversed().map((one) => [day(one.day), ...series.map(({ of }) => of(one).toLocaleString())]);
  return panel(title,
    chart(days, series, `${title}, by day. ${totals.join("; ")}`),
    el("ul.row.legend", {}, series.map(({ look }, place) => el(`li.${look}`, {}, totals[place]))),
    el("details.figures", {},
      el("summary", {}, "By day", el("span.unseen", {}, `: ${title}`)),
      table(["Day", ...series.map(({ name }) => name)], rows)));
}
