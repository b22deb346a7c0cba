// @ts-check
// Where the rules say something and then move more cards, a pause is shown a piece at a time.

/** @import { CardName, Pile, Scene, View, Zone } from "./messages.js" */

/**
 * @param {Pile} pile
 * @param {CardName} name
 */
function takeBack(pile, name) {
  const at = pile.cards.lastIndexOf(pile.cards.includes(name) ? name : null);
  for (const list of [pile.cards, pile.laid_by, pile.marks]) list?.splice(at, 1);
}

/**
 * The piles as they lay before these flights.
 * @param {Pile[]} piles
 * @param {Scene["flights"]} flights
 * @param {Zone[]} zones
 */
function before(piles, flights, zones) {
  const byKey = new Map(structuredClone(piles).map((pile) => [pile.key, pile]));
  for (const [from, to, names] of flights.toReversed()) {
    const [source, target] = [byKey.get(from), byKey.get(to)];
    if (!source || !target) continue;
    const isHidden = zones.some((zone) => zone.is_hidden && from.startsWith(`${zone.name}:`));
    const isFaceDown = isHidden || source.cards.includes(null);
    for (const name of names.toReversed()) {
      takeBack(target, name);
      source.cards.push(isFaceDown ? null : name);
      source.laid_by?.push(null);
      source.marks?.push([]);
    }
  }
  return [...byKey.values()];
}

/**
 * The scenes that lead up to a view, and then the view. Each but the last ends with something said.
 * @param {View} view
 * @param {View | null} last The one that was on show, whose values stand until the end.
 * @param {Zone[]} zones
 * @returns {View[]}
 */
export function beatsOf(view, last, zones) {
  const { beats, flights } = view;
  // Only a pause can wait, and only cards that lead to a later saying are worth waiting for.
  const stops = view.is_paused && last ? [...new Set(beats)].slice(0, -1) : [];
  const scenes = stops.map((flown, index) => ({
    ...view,
    values: last?.values ?? view.values,
    piles: before(view.piles, flights.slice(flown), zones),
    said: view.said.slice(0, beats.lastIndexOf(flown) + 1),
    flights: flights.slice(stops[index - 1] ?? 0, flown),
  }));
  return [...scenes, { ...view, flights: flights.slice(stops.at(-1) ?? 0) }];
}
