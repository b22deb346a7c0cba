// One game's cards: as pictures, as names to be spoken, and set into a line of text.

import { el } from "./dom.js";
import { face, writtenFace } from "./faces.js";
import { hasSign, inlineSign } from "./suits.js";

const LONGEST_PLAIN_SUIT = 15;

/** A rank that is a word goes in a corner as the fewest letters that tell it from the others. */
function brief(rank, ranks) {
  const letters = [...rank];
  if (letters.length < 3 || /^\d+$/.test(rank)) return rank;
  const starts = letters.map((_, at) => letters.slice(0, at + 1).join(""));
  return starts.find((start) => !ranks.some((other) => other !== rank && other.startsWith(start))) ?? rank;
}

export class Deck {
  #cards = new Map();
  #faces = new Map();

  /** What is on each card that the game lists by name. */
  #written;
  #kinds;

  constructor({ suits, cards, written }) {
    this.#written = new Map(Object.entries(written));
    this.#kinds = [...new Set([...this.#written.values()].map(({ kind }) => kind))];
    this.suits = new Map(suits.map((suit) => [suit.name, suit]));
    const ranksOf = (suit) => cards.filter((card) => card[2] === suit).map((card) => card[1]);
    // A long suit of nothing but numbers, beside other suits, is drawn as tarot trumps are.
    const isGrand = (suit) => {
      const ranks = ranksOf(suit);
      return ranks.length > LONGEST_PLAIN_SUIT && ranks.every((rank) => /^\d+$/.test(rank));
    };
    const grand = new Set([...this.suits.keys()].filter(isGrand));
    const ranks = [...new Set(cards.filter((card) => card[2]).map((card) => card[1]))];
    for (const [name, rank, suit] of cards) {
      this.#cards.set(name, { rank, brief: brief(rank, ranks), suit: this.suits.get(suit), isGrand: grand.has(suit) });
    }
  }

  spoken(name) {
    if (name === null) return "face-down card";
    const { rank, suit } = this.#cards.get(name);
    return suit ? `${rank} of ${suit.name}` : rank;
  }

  get listed() {
    return [...this.#cards.keys()].filter((name) => this.isListed(name));
  }

  isListed(name) {
    return this.#written.has(name);
  }

  /** All that is written on a listed card, as plain text. */
  described(name) {
    const written = this.#written.get(name);
    return written && [name, written.facts.join("; "), written.text].filter(Boolean).join("\n");
  }

  #hueOf(name) {
    return { hue: (42 + this.#kinds.indexOf(this.#written.get(name).kind) * 137.5) % 360 };
  }

  /** Ranks go in the order in which the pack first has them. */
  byRank(names) {
    const ranks = [...new Set([...this.#cards.values()].map((card) => card.rank))];
    const place = (name) => ranks.indexOf(this.#cards.get(name)?.rank);
    return names.toSorted((one, other) => place(one) - place(other));
  }

  /** A name of null is a card that is not seen. */
  picture(name) {
    if (name === null) return el("span", { class: "card back" });
    if (this.isListed(name)) {
      const attributes = { class: "card", "data-card": name, title: this.described(name), vars: this.#hueOf(name) };
      return el("span", attributes, writtenFace(name, this.#written.get(name)));
    }
    if (!this.#faces.has(name)) this.#faces.set(name, face(this.#cards.get(name)));
    return el("span", { class: "card", "data-card": name }, this.#faces.get(name).cloneNode(true));
  }

  chip(name) {
    if (name === null) return el("span", { class: "chip unseen", title: "not seen" }, "?");
    if (this.isListed(name)) {
      return el("span", { class: "chip listed", title: this.described(name), vars: this.#hueOf(name) }, name);
    }
    const { rank, suit } = this.#cards.get(name);
    const attributes = { role: "img", "aria-label": this.spoken(name) };
    const kind = ["chip", suit?.colour ?? "purple"];
    return el("span", { class: kind, ...attributes }, rank, suit && inlineSign(suit));
  }

  suitChip(name) {
    const suit = this.suits.get(name);
    return suit ? el("span", { class: ["chip", suit.colour] }, hasSign(suit) && inlineSign(suit), name) : name;
  }

  /** The server's words: each a text or a card. */
  words(words) {
    return words.map((word) => (typeof word === "string" ? word : this.chip(word.card)));
  }
}
