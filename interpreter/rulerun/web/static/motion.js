// Slides cards from where they lay to where they lie. The table is right with or without it.

const TIMING = { duration: 340, easing: "cubic-bezier(.2, .7, .2, 1)", fill: "backwards" };
const MOST_GHOSTS = 16;

const pileOf = (felt, key) => felt.querySelector(`[data-pile="${CSS.escape(key)}"]`);
const idOf = (card) => `${card.closest("[data-pile]").dataset.pile}|${card.dataset.card}`;

/** Where a pile is, or its seat if it is not on show. */
function boxOf(pile) {
  const shown = pile.getClientRects().length ? pile : pile.closest(".seat, .middle");
  return (shown.querySelector(".plate") ?? shown).getBoundingClientRect();
}

function shift(from, to, scale = 1) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** A card that goes out of sight is flown there by a copy. */
function ghost(picture, from, to, width, delay) {
  picture.classList.add("ghost");
  picture.style.setProperty("--card", `${width}px`);
  document.body.append(picture);
  const box = picture.getBoundingClientRect();
  const frames = [
    { transform: shift(from, box), opacity: 1 },
    { opacity: 1, offset: 0.75 },
    { transform: shift(to, box, 0.6), opacity: 0 },
  ];
  const flight = picture.animate(frames, { ...TIMING, duration: 460, delay });
  flight.onfinish = flight.oncancel = () => picture.remove();
}

export function withMotion(felt, deck, flights, draw) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return draw();
  const cards = () => [...felt.querySelectorAll("[data-card]")];
  const before = new Map(cards().map((card) => [idOf(card), card.getBoundingClientRect()]));
  const piles = [...felt.querySelectorAll("[data-pile]")];
  const sources = new Map(piles.map((pile) => [pile.dataset.pile, boxOf(pile)]));
  draw();
  const after = new Map(cards().map((card) => [idOf(card), card]));
  const origins = new Map(before);
  const ghosts = [];
  for (const [source, target, names] of flights) {
    for (const name of names) {
      const lay = before.get(`${source}|${name}`);
      const from = lay ?? sources.get(source);
      if (!from) continue;
      if (after.has(`${target}|${name}`)) origins.set(`${target}|${name}`, from);
      else ghosts.push([deck.picture(name), from, boxOf(pileOf(felt, target)), lay?.width ?? 48]);
    }
  }
  const slides = [...after].map(([id, card]) => [card, origins.get(id), card.getBoundingClientRect()]);
  for (const [card, from, to] of slides) {
    if (from) card.animate([{ transform: shift(from, to) }, { transform: "none" }], TIMING);
  }
  ghosts.slice(-MOST_GHOSTS).forEach((each, index) => ghost(...each, 20 * index));
}
