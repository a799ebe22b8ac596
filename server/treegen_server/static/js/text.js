// Lists, numbers and sentences as the page shows them.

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

export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** The backend's notes on a list are the command line's, so they start in lower case and may offer a flag. */
export const asSentence = (clause) =>
  clause.charAt(0).toUpperCase() + clause.slice(1).replace(/ (?:or|with) --[a-z]+/g, "");
