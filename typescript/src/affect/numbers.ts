/** Arithmetic that gives Python's results to the last bit. */

export function clamp(value: number, low = -1, high = 1): number {
  return Math.min(high, Math.max(low, value));
}

export function roundHalfToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** Python's `round(value, 4)`. `toFixed` agrees except on an exact tie, which only a multiple of 1/32 can be. */
export function rounded(value: number): number {
  return Number.isInteger(value * 32) ? roundHalfToEven(value * 10_000) / 10_000 : Number(value.toFixed(4));
}
