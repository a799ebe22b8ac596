// Words and numbers as the page shows them.

export const lettersOf = (word) => Array.from(word);

/** Lower case and NFC, as the server keeps words. */
export const normalise = (text) => text.normalize("NFC").replaceAll("İ", "i").toLowerCase().normalize("NFC");

/** Capitals, but for letters such as ß, whose capital is two letters. */
export function capitals(word) {
  const capital = (letter) => (lettersOf(letter.toUpperCase()).length === 1 ? letter.toUpperCase() : letter);
  return lettersOf(word).map(capital).join("");
}

export const splitWords = (text) => text.split(/[\s,;]+/).filter(Boolean);

export const whole = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${whole(number)} ${number === 1 ? one : many}`;

/** A chance in as few digits as a player needs. A doubt never reads as 100%, nor a possibility as 0%. */
export function percent(share) {
  if (share === 0 || share === 1) return `${share * 100}%`;
  if (share < 0.001) return "<0.1%";
  if (share > 0.999) return ">99.9%";
  return `${(share * 100).toFixed(share >= 0.1 && share <= 0.9 ? 0 : 1)}%`;
}

/** What a tree's figures assume, given its audit. */
export const proviso = ({ likely }) => `if the answer is on the list${likely ? " or likely" : ""}`;

export function signed(number) {
  const size = Math.abs(number).toFixed(2);
  return Number(size) === 0 ? size : `${number > 0 ? "+" : "−"}${size}`;
}
