// Upper and lower case, by the rules of the game's alphabet.

import { state } from "./state.js";

export const lettersOf = (word) => Array.from(word);

/** Turkish pairs i with İ and ı with I. */
const locale = () => (state.catalogue.game.alphabet.includes("ı") ? "tr" : "en");

/** Lower case and NFC, as the store keeps words. */
export const normalise = (text) =>
  text.normalize("NFC").replaceAll("İ", "i").toLocaleLowerCase(locale()).normalize("NFC");

/** Text for the backend to read, which takes every I for a dotted one. */
export const withPlainI = (text) => text.normalize("NFC").replaceAll("I", normalise("I"));

/** A letter takes its capital only if that leads back to it, so no two look alike: ß and ς stay as they are. */
export function capitals(word) {
  const language = locale();
  const capital = (letter) => {
    const upper = letter.toLocaleUpperCase(language);
    return upper.toLocaleLowerCase(language) === letter ? upper : letter;
  };
  return lettersOf(word).map(capital).join("");
}
