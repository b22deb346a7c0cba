// @ts-check
// Says what each piece of a move is: in the request to choose it, and on the move's button.

/** @import { Kind, Need, Offer, OfferWord } from "./messages.js" */
/** @import { Page } from "./page.js" */

/** Names for a choice that tell a player nothing. */
const PLAIN = /^(cards?|group|slot|place|pile|number|\w)$/;

/**
 * @param {Page} page
 * @param {string} key A pile's, or a click on one.
 */
const zoneTitle = (page, key) => page.table.game.zones.find((zone) => key.startsWith(`${zone.name}:`))?.title;

/**
 * @param {Page} page
 * @param {Need} need
 */
function wanted(page, { kind, several, source, title }) {
  const zone = source && zoneTitle(page, source);
  const role = PLAIN.test(title) || title === zone ? "" : ` (${title})`;
  if (kind === "slot") return `which ${zone ?? "place"}${title === "target" ? "" : role}`;
  const isOwn = source?.split(":")[1] === String(page.table.seat);
  const isOnePile = page.view.piles.some(({ key }) => key === source);
  const from = zone ? ` from ${isOwn ? "your" : isOnePile ? "the" : "any"} ${zone}` : "";
  return `${several ? "cards" : "a card"}${from}${role}`;
}

/**
 * For each kind of move that takes more clicks: what to click.
 * @param {Page} page
 * @param {number} picked
 */
export function instructions(page, picked) {
  const { kinds, candidates } = page.choosing ?? { kinds: [], candidates: [] };
  return kinds.flatMap(({ name, title, needs }) => {
    const sizes = new Set(candidates.filter((move) => move.name === name).map((move) => move.clicks.length));
    if (![...sizes].some((size) => size > picked)) return [];
    if (needs.length > 1) return [{ title, what: needs.map((need) => wanted(page, need)).join(", and ") }];
    if (needs[0].kind === "slot") return [{ title, what: "a place" }];
    const [size] = sizes;
    return [{ title, what: sizes.size > 1 ? "cards" : size === 1 ? "a card" : `${size} cards` }];
  });
}

/**
 * @param {Page} page
 * @param {OfferWord} word
 */
export function written({ deck, table }, word) {
  if (typeof word === "string") return word.replaceAll("_", " ");
  if ("card" in word) return deck.chip(word.card);
  return "suit" in word ? deck.suitChip(word.suit) : table.seats[word.seat].name;
}

/**
 * A move's choices, each with what goes before it.
 * @param {Page} page
 * @param {Kind} kind
 * @param {Offer} move
 */
export function pieces(page, { needs, asks, to }, { clicks, words }) {
  const isLabelled = needs.length + asks.length > 1;
  /** @param {string | undefined} title */
  const role = (title) => (isLabelled && title && !PLAIN.test(title) ? `${title} ` : "");
  const clicked = clicks.map((click, at) => {
    const [key, card] = click.split("|");
    const isOwnChoice = clicks.length === needs.length;
    const gap = at > 0 && (isOwnChoice || !clicks[at - 1].startsWith(key)) ? ", " : " ";
    if (card) return [gap + role(isOwnChoice ? needs[at].title : ""), page.deck.chip(card)];
    if (key.includes("#")) return [`${gap}position ${key.split("#")[1]}`];
    const place = `${zoneTitle(page, key)} ${key.split(":")[2]}`;
    return [at > 0 && key.startsWith(`${to}:`) ? " to " : gap, place];
  });
  const named = words.map((word, at) => {
    const isNumber = typeof word === "string" && /^-?\d+$/.test(word) && words.length === asks.length;
    const gap = at + clicks.length > 0 && needs.length + asks.length > 1 ? ", " : " ";
    return [gap + role(isNumber ? asks[at] : ""), written(page, word)];
  });
  return [...clicked, ...named].flat();
}
