// A request that cannot be answered, with the API's code and status for it.

const STATUS_OF_CODE = {
  unknown_tree: 404,
  off_tree: 404,
  not_found: 404,
  bad_store: 500,
  internal_error: 500,
};

export class Refusal extends Error {
  constructor(message, code = "bad_history") {
    super(message);
    this.code = code;
    this.status = STATUS_OF_CODE[code] ?? 400;
  }
}

/** Someone's text, short enough for a message. */
export function quoted(text) {
  const letters = [...text];
  return `'${letters.length > 28 ? [...letters.slice(0, 12), "...", ...letters.slice(-13)].join("") : text}'`;
}

export const grouped = (number) => number.toLocaleString("en-US");

/** The first few, for a message. */
export const someOf = (things) =>
  things.slice(0, 5).join(", ") + (things.length > 5 ? ` and ${grouped(things.length - 5)} more` : "");
