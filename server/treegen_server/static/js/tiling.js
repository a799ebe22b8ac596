// A game's rules of spelling, as treegen/game/tiling.py has them. The page and a static site's engine share this.

const ACCENT = "(?=\\p{Mn})[\\p{Script=Inherited}\\p{Script=Hebrew}]";
const ACCENTS = new RegExp(ACCENT, "gu");
const WITH_ACCENTS = new RegExp(`.(?:${ACCENT})*`, "gsu");

const SPELLINGS = { b: "bBxX0.-_⬛⬜◼◻⚫⚪", y: "yYpP1🟨🟦🟡🟪", g: "gG2🟩🟧🟢🟥" };
export const COLOUR_OF = new Map(
  Object.entries(SPELLINGS).flatMap(([colour, signs]) => [...signs].map((sign) => [sign, colour])),
);

/** Characters as they must be written inside a pattern that has the flag `u`. */
export const escaped = (text) => [...text].map((sign) => `\\u{${sign.codePointAt(0).toString(16)}}`).join("");

export class Tiling {
  #rules;
  #length;
  #accents;
  #merged;
  #exceptions;
  #clusters;
  #word;
  #tilesOf = new Map();

  /** From the API's description of the game. */
  constructor({ tiling, length, alphabet }) {
    this.#rules = tiling;
    this.#length = length;
    this.symbols = tiling.symbols;
    this.hasLetters = /\p{L}/u.test(alphabet.join(""));
    /** The symbols, and what may be typed for them. */
    this.signs = tiling.symbols + Object.keys(tiling.retyped).join("");
    this.isLiteral = tiling.tiles === "characters" && tiling.same.length === 0;
    this.unit = tiling.tiles === "characters" && !tiling.symbols ? "letter" : "tile";
    this.#accents = tiling.same.includes("accents");
    this.#merged = new Map(tiling.same.map((rule) => rule.split("=")).filter((pair) => pair.length === 2));
    const longestFirst = tiling.clusters.toSorted((one, other) => other.length - one.length);
    this.#clusters = new RegExp(`(?:${longestFirst.map(escaped).join("|")})(?!\\p{M})`, "gu");
    this.#exceptions = tiling.distinct
      ? this.faces(tiling.distinct).map((face) => face.normalize("NFD"))
      : [];
    this.#word = new RegExp(
      `^[\\p{L}${escaped(tiling.symbols)}][\\p{L}\\p{M}${escaped(tiling.symbols)}]*$`,
      "u",
    );
  }

  /** Lower case and NFC, as the store keeps words. */
  spelling(text) {
    const { retyped, dotless_i: dotless } = this.#rules;
    const meant = this.symbols ? [...text].map((sign) => retyped[sign] ?? sign).join("") : text;
    const dotted = meant.normalize("NFC").replaceAll("İ", "i");
    return (dotless ? dotted.replaceAll("I", "ı") : dotted).toLowerCase().normalize("NFC");
  }

  isWord(word) {
    return this.#word.test(word);
  }

  /** What each square of the board holds. */
  faces(word) {
    if (this.#rules.tiles === "graphemes") return this.#graphemes(word);
    const letters = this.#rules.tiles === "jamo" ? [...word].map((sign) => this.#jamo(sign)).join("") : word;
    return this.#accents ? (letters.match(WITH_ACCENTS) ?? []) : [...letters];
  }

  /** A word as it scores: an array or, in most games, the word itself. */
  tiles(word) {
    if (this.isLiteral) return word;
    if (!this.#tilesOf.has(word))
      this.#tilesOf.set(
        word,
        this.faces(word).map((face) => this.#tile(face)),
      );
    return this.#tilesOf.get(word);
  }

  /** Equal for words that score alike. */
  key(word) {
    return [...this.tiles(word)].join(" ");
  }

  /** Greens claim their letters first; yellows take the rest from the left. */
  score(guess, answer) {
    const [played, wanted] = [[...this.tiles(guess)], [...this.tiles(answer)]];
    const unclaimed = wanted.filter((letter, place) => letter !== played[place]);
    let tiles = "";
    played.forEach((letter, place) => {
      if (letter === wanted[place]) tiles += "g";
      else if (unclaimed.includes(letter)) {
        unclaimed.splice(unclaimed.indexOf(letter), 1);
        tiles += "y";
      } else tiles += "b";
    });
    return tiles;
  }

  /** The g, y or b that a sign stands for, unless it is part of this game's words. p is Nerdle's purple. */
  colourOf(sign) {
    return (this.symbols + (this.hasLetters ? "pP" : "")).includes(sign) ? undefined : COLOUR_OF.get(sign);
  }

  /** A face takes its capital only if that leads back to it, so no two look alike: ß stays ß. */
  capital(face) {
    const upper = (this.#rules.dotless_i ? face.replaceAll("i", "İ") : face).toUpperCase();
    return this.key(this.spelling(upper)) === this.key(face) ? upper : face;
  }

  capitals(word) {
    const faces = this.#rules.tiles === "jamo" ? [...word] : this.faces(word);
    return faces.map((face) => this.capital(face)).join("");
  }

  // The browser's Unicode may be older or newer than the store's, so the game's own clusters come first.
  #graphemes(word) {
    const known = word.match(this.#clusters) ?? [];
    if (known.length === this.#length && known.join("") === word) return known;
    return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
  }

  #jamo(sign) {
    const parts = [...sign.normalize("NFD")].map((part) => this.#rules.jamo[part]);
    return parts.includes(undefined) ? sign : parts.join("");
  }

  #tile(face) {
    const scoresAs = (letter) => this.#merged.get(letter) ?? letter;
    return [...scoresAs(this.#accents ? this.#unaccented(face) : face)].map(scoresAs).join("");
  }

  #unaccented(face) {
    const parts = face.normalize("NFD");
    const kept = this.#exceptions
      .filter((letter) => [...letter].every((part) => parts.includes(part)))
      .reduce((longest, letter) => (letter.length > longest.length ? letter : longest), "");
    return parts.replace(ACCENTS, (accent) => (kept.includes(accent) ? accent : "")).normalize("NFC") || face;
  }
}
