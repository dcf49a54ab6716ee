/** Times are RFC 3339 text, since Python counts microseconds and a `Date` stops at milliseconds. */

import * as z from "zod";

import { roundHalfToEven } from "./numbers.js";

const HOUR = 3_600_000_000;
const PARTS = /^(.{16})(:\d\d)?(?:\.(\d+))?(.+)$/;
const EXPECTED = "must be a Date, or an RFC 3339 time with its zone, such as 2026-03-01T19:00:00Z";

/** Gives the text that Python writes for the same time. */
export const Moment = z
  .preprocess((at) => (at instanceof Date ? at.toJSON() : at), z.iso.datetime({ offset: true, error: EXPECTED }))
  .transform((at) => {
    const { clock, fraction, zone } = partsOf(at);
    return `${clock}${Number(fraction) ? `.${fraction}` : ""}${zone.replace(/[+-]00:00/, "Z")}`;
  });

export function microsecondsBetween(earlier: string, later: string): bigint {
  return sinceEpoch(later) - sinceEpoch(earlier);
}

export function inHours(microseconds: bigint): number {
  return Number(microseconds) / HOUR;
}

/** As Python's `timedelta(hours=hours)`. */
export function inMicroseconds(hours: number): bigint {
  return BigInt(Math.trunc(hours)) * BigInt(HOUR) + BigInt(roundHalfToEven((hours % 1) * HOUR));
}

function sinceEpoch(at: string): bigint {
  const { clock, fraction, zone } = partsOf(at);
  return BigInt(Date.parse(clock + zone)) * 1000n + BigInt(fraction);
}

function partsOf(at: string) {
  const [, minute, second = ":00", fraction = "", zone = ""] = PARTS.exec(at) ?? [];
  return { clock: `${minute}${second}`, fraction: fraction.padEnd(6, "0").slice(0, 6), zone };
}
