// Integers of any size, which are BigInts, and how they are shown.

const MOST_DIGITS = 45;

export const least = (a, b) => (a < b ? a : b);

export const greatest = (a, b) => (a > b ? a : b);

/** As text.brief does. */
export function brief(number) {
  const digits = String(number < 0n ? -number : number);
  if (digits.length <= MOST_DIGITS) return number.toLocaleString("en");
  const ends = `${digits.slice(0, 12)}...${digits.slice(-12)}`;
  return `${number < 0n ? "-" : ""}${ends} (${digits.length.toLocaleString("en")} digits)`;
}

/** The exponent of the greatest power of two that is no more than the number. */
export const log2 = (number) => number.toString(2).length - 1;

export const isPowerOfTwo = (number) => (number & (number - 1n)) === 0n;
