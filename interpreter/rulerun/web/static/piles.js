// Lays out one zone: a squared pile, a fan, a row or a grid of slots.

import { capitalised, el } from "./dom.js";

const NARROW = matchMedia("(max-width: 760px) and (orientation: portrait)");

/** On a wide screen and on a narrow one. */
const LONGEST_LINES = { near: [28, 14], middle: [18, 9], far: [8, 6], open: [8, 14] };
const LONGEST_ARCH = 7;
const MOST_NAMED = 6;
const MOST_BACKS = 8;
const LONGEST_OPEN_PILE = 8;
const FEW_SLOTS = 3;
const MOST_TWINS_LAID = 4;

const twinAt = (pile, index) => pile.cards.slice(0, index).filter((each) => each === pile.cards[index]).length;

/**
 * Where each stack of identical cards starts, and how many it has. A card that is picked, or that
 * is told apart by a mark, a position or who laid it, lies alone.
 */
function stacksOf({ deck, choosing }, pile, isNumbered) {
  const isApart = isNumbered || pile.laid_by || choosing?.wants("position", pile.key);
  const isAlone = (name, index) =>
    isApart || name === null || pile.marks?.[index].length > 0 ||
    choosing?.isPicked({ click: `${pile.key}|${name}`, twin: twinAt(pile, index) });
  const runs = [];
  pile.cards.forEach((name, index) => {
    const [last, alone] = [runs.at(-1), isAlone(name, index)];
    if (!alone && last && !last.alone && last.name === name) last.count++;
    else runs.push({ name, index, count: 1, alone });
  });
  return runs.flatMap(({ name, index, count }) =>
    deck.isListed(name) || count > MOST_TWINS_LAID
      ? { index, count }
      : Array.from({ length: count }, (_, at) => ({ index: index + at, count: 1 })),
  );
}

/** A card, as a button if a click on it means something. */
function held(stage, pile, index, isInHand, position = null, copies = 1) {
  const { deck, choosing } = stage;
  const name = pile.cards[index];
  const byPosition = choosing?.wants("position", pile.key);
  const click = byPosition ? `${pile.key}#${pile.cards.length - index}` : `${pile.key}|${name}`;
  const isWanted =
    byPosition || (name !== null && (choosing?.wants("card", pile.key) || choosing?.offered.has(click)));
  const layer = pile.laid_by?.[index] ?? null;
  const isLastOfRun = layer !== null && pile.laid_by[index + 1] !== layer;
  const content = [deck.picture(name), isLastOfRun && stage.tag(layer, pile.cards.length > MOST_NAMED)];
  if (position) content.push(el("span", { class: "position" }, String(position)));
  if (copies > 1) content.push(el("span", { class: "copies" }, `×${copies}`));
  const marks = (pile.marks?.[index] ?? []).map((words) => el("span", {}, deck.words(words)));
  if (marks.length) content.push(el("span", { class: "marks" }, marks));
  const isFresh = isInHand && twinAt(pile, index) < (pile.fresh?.filter((each) => each === name).length ?? 0);
  if (isFresh) content.push(el("span", { class: "fresh" }, "new"));
  const notes = [isFresh && "new", copies > 1 && `${copies} copies`, position && `position ${position}`, ...marks.map((mark) => mark.textContent)];
  const spoken = [deck.spoken(name), ...notes.filter(Boolean)].join(", ");
  if (!isWanted && !(isInHand && name !== null)) {
    const onclick = () => deck.isListed(name) && stage.showCards([name]);
    return el("span", { class: "held", role: "img", "aria-label": spoken, onclick }, content);
  }
  const twin = byPosition ? 0 : twinAt(pile, index);
  return target(stage, { click, twin }, isWanted, "held", spoken, content);
}

function target(stage, pick, isWanted, kind, label, content) {
  const { choosing } = stage;
  const isPicked = Boolean(choosing?.isPicked(pick));
  const isUsable = Boolean(choosing?.usable.has(pick.click));
  const state = isPicked ? "picked" : isUsable ? "usable" : isWanted && "barred";
  const attributes = {
    type: "button",
    class: [kind, state, choosing?.offered.has(pick.click) && "offered", choosing?.hint?.clicks.includes(pick.click) && "hinted"],
    tabindex: isWanted ? 0 : -1,
    "aria-label": state === "barred" ? `${label}, not allowed` : label,
    "aria-pressed": String(isPicked),
    "data-click": pick.click,
    "data-focus": `${pick.click} ${pick.twin}`,
    onclick: (event) => stage.pick(pick, event),
  };
  return el("button", attributes, content);
}

/** How many cards a line can hold with every corner still readable. */
function longestLine(spot) {
  const [wide, narrow] = LONGEST_LINES[spot];
  return NARROW.matches ? narrow : Math.min(wide, Math.floor(innerWidth / 45));
}

function line(cards) {
  cards.forEach((card, index) => card.style.setProperty("--off", index - (cards.length - 1) / 2));
  return el("span", { class: "line", vars: { gaps: cards.length - 1 } }, cards);
}

function spread(stage, zone, pile, look, spot) {
  const isBlank = !pile.cards.some(Boolean) && !pile.marks && !stage.choosing?.wants("position", pile.key);
  const shown = isBlank ? pile.cards.slice(0, MOST_BACKS) : pile.cards;
  const kind = ["spread", look, isBlank && "blank", pile.laid_by && "tagged", pile.marks && "with-marks"];
  const isInHand = look === "fan" && spot === "near" && stage.table.seat !== null;
  const isNumbered = zone.is_numbered && (!isBlank || (isInHand && shown.length === pile.cards.length));
  const cards = stacksOf(stage, { ...pile, cards: shown }, isNumbered).map(({ index, count }) =>
    held(stage, pile, index, isInHand, isNumbered && shown.length - index, count),
  );
  // Cards that are to be read do not overlap: they go on in another row.
  if (shown.some((name) => stage.deck.isListed(name))) return el("span", { class: ["shelf", look] }, cards);
  if (look === "pairs") {
    const pairs = cards.flatMap((_, at) => (at % 2 ? [] : el("span", { class: "pair" }, cards.slice(at, at + 2))));
    return el("span", { class: "pairs" }, pairs);
  }
  const count = isBlank ? 1 : Math.ceil(cards.length / longestLine(spot));
  const length = Math.ceil(cards.length / count);
  const lines = Array.from({ length: count }, (_, at) => line(cards.slice(at * length, (at + 1) * length)));
  kind.push(isInHand && cards.length <= LONGEST_ARCH && "arched");
  return el("span", { class: kind }, lines);
}

/** Only the top card shows, and any card that lies face up under face-down ones. */
function squared(stage, pile) {
  const top = pile.cards.length - 1;
  const under = pile.cards[top] === null ? pile.cards.findIndex(Boolean) : -1;
  const bare = { ...pile, laid_by: null };
  return el(
    "span",
    { class: ["squared", under >= 0 && "crossed"], vars: { depth: Math.min(5, Math.ceil(top / 6)) } },
    under >= 0 && held(stage, bare, under, false),
    held(stage, bare, top, false),
  );
}

/** A patience's column: each card lies lower than the one under it, and a back by less. */
function cascade(stage, pile) {
  const cards = pile.cards.map((_, index) => held(stage, pile, index, false));
  const backs = pile.cards.filter((name) => name === null).length;
  return el("span", { class: "cascade", vars: { backs, faces: cards.length - backs } }, cards);
}

function lookOf(stage, zone, pile) {
  if (zone.look !== "pile") return zone.look;
  const { choosing } = stage;
  const seen = pile.cards.filter(Boolean).length;
  const top = `${pile.key}|${pile.cards.at(-1)}`;
  const isBuried = (click) => click !== top && /^[|#]/.test(click.slice(pile.key.length));
  const clicks = [...(choosing?.offered ?? [])].filter((click) => click.startsWith(pile.key));
  if (clicks.some(isBuried) || stage.opened.has(pile.key)) return "row";
  // Cards that have been turned up in a hidden zone are there to be seen.
  const isUnderStock = zone.is_stock && pile.cards[0] !== null;
  const isTurnedUp = seen > 1 || (seen === 1 && pile.cards.length <= LONGEST_OPEN_PILE && !isUnderStock);
  const isMarked = pile.marks && pile.cards.length <= LONGEST_OPEN_PILE;
  return zone.is_hidden && (isTurnedUp || isMarked) ? "row" : "pile";
}

function isSortable({ choosing, deck }, zone, pile, spot) {
  const isOwnHand = spot === "near" && zone.look === "fan" && !zone.ordered && !pile.marks;
  return isOwnHand && !pile.cards.some((name) => deck.isListed(name)) && pile.cards.length > 2 && pile.cards.every(Boolean) && !choosing?.wants("position", pile.key);
}

function cardsOf(stage, zone, pile, spot) {
  const look = lookOf(stage, zone, pile);
  const attributes = { class: "place", "data-pile": pile.key };
  if (!pile.cards.length) return el("span", attributes, el("span", { class: "vacant" }));
  if (stage.isByRank && isSortable(stage, zone, pile, spot)) pile = { ...pile, cards: stage.deck.byRank(pile.cards) };
  if (look === "cascade") return el("span", attributes, cascade(stage, pile));
  const cards = look === "pile" ? squared(stage, pile) : spread(stage, zone, pile, look, spot);
  const draw = look === "pile" && !cards.querySelector("button") && stage.choosing?.draws.get(pile.key);
  if (!draw) return el("span", attributes, cards);
  const drawing = {
    type: "button",
    class: ["place", "draws", draw === stage.choosing.hint && "hinted"],
    title: draw.text,
    // The move has a button of its own, for the keyboard.
    tabindex: -1,
    onclick: () => stage.play(draw),
  };
  return el("button", { ...attributes, ...drawing }, cards);
}

const isBySuit = (stage, pile) => stage.deck.suits.has(pile.key.split(":")[2]);

/** Whether the last thing said names just its cards, as it does for the one of several hands that is in play. */
function isSpokenOf({ scene }, pile) {
  const named = scene.said.at(-1)?.filter((word) => word.card).map((word) => word.card) ?? [];
  return named.length > 0 && String(named.toSorted()) === String(pile.cards.toSorted());
}

function slot(stage, zone, pile, spot) {
  const number = pile.key.split(":")[2];
  const cards = cardsOf(stage, zone, pile, spot);
  const caption = el("span", { class: "number" }, isBySuit(stage, pile) ? stage.deck.suitChip(number) : number);
  if (!stage.choosing?.wants("slot", pile.key)) return el("span", { class: ["slot", isSpokenOf(stage, pile) && "spoken"] }, cards, caption);
  const pick = { click: pile.key, twin: 0 };
  const label = [`${zone.title} ${number}`, ...pile.cards.map((c) => stage.deck.spoken(c))].join(", ");
  // Buttons cannot nest, so where the cards can be clicked too, the number stands for the slot.
  if (!cards.querySelector("button")) return target(stage, pick, true, "slot", label, [cards, caption]);
  return el("span", { class: "slot" }, cards, target(stage, pick, true, "number", label, number));
}

function slots(stage, zone, piles, spot) {
  if (zone.look === "cascade") {
    return el("div", { class: "cascades", vars: { lines: piles.length } }, piles.map((pile) => slot(stage, zone, pile, spot)));
  }
  const isGrid = Boolean(zone.rows || zone.columns);
  const isNeeded = (pile) => pile.cards.length || stage.choosing?.offered.has(pile.key);
  // An empty suit keeps its place, but for a far seat, where room is short.
  const hasSuits = isBySuit(stage, piles[0]);
  let shown = isGrid || (hasSuits && spot !== "far") ? piles : piles.filter(isNeeded);
  if (!shown.length) shown = piles.slice(0, 1);
  const kind = ["slots", zone.rows && "by-rows", zone.columns && "by-columns"];
  kind.push(hasSuits && "by-suit", shown.length === 1 && !hasSuits && "lone", !isGrid && shown.length > FEW_SLOTS && "many");
  const vars = { lines: zone.rows || zone.columns || 1 };
  return el("div", { class: kind, vars }, shown.map((pile) => slot(stage, zone, pile, spot)));
}

function caption(stage, zone, piles, count, spot) {
  const [pile] = piles;
  const text = [zone.title, count > 1 && piles.length === 1 && el("b", {}, ` ${count}`)];
  if (piles.length === 1 && isSortable(stage, zone, pile, spot)) {
    const sorting = { type: "button", title: "S", "data-focus": "sort", onclick: () => stage.sort() };
    return el("span", { class: "caption" }, text, el("button", sorting, `sort by ${stage.isByRank ? "suit" : "rank"}`));
  }
  if (zone.look === "row" && spot !== "near" && piles.length === 1 && count > MOST_NAMED && pile.cards.some(Boolean)) {
    const onclick = () => stage.showCards(pile.cards.filter((name, at) => !stage.deck.isListed(name) || pile.cards.indexOf(name) === at), capitalised(zone.title));
    return el("button", { type: "button", class: "caption", title: "Show them large", "data-focus": pile.key, onclick }, text);
  }
  if (zone.look !== "pile" || zone.is_hidden || piles.length > 1 || count < 2) {
    return el("span", { class: "caption" }, text);
  }
  const attributes = {
    type: "button",
    class: "caption",
    title: "Spread out, or square up",
    "aria-expanded": String(stage.opened.has(pile.key)),
    "data-focus": pile.key,
    onclick: () => stage.open(pile.key),
  };
  return el("button", attributes, text);
}

/** `piles` is the zone's one pile, or its slots. `spot` is "near", "far", "middle", or "open" for a far hand on show. */
export function zoneOf(stage, zone, piles, spot) {
  const count = piles.reduce((sum, pile) => sum + pile.cards.length, 0);
  const hasSlots = !piles[0].key.endsWith(":");
  const isOffered = piles.some((pile) => stage.choosing?.offered.has(pile.key));
  const look = hasSlots ? "slots" : lookOf(stage, zone, piles[0]);
  const kind = ["zone", `as-${look}`, !count && !isOffered && "empty", zone.is_hidden && "hidden", zone.is_spare && "spare"];
  // Where cards are laid in order is where play happens, so it keeps its place while it is empty.
  kind.push(!zone.is_hidden && (hasSlots ? spot === "middle" && isBySuit(stage, piles[0]) : zone.ordered) && "marked");
  return el(
    "div",
    { class: kind, role: "group", "aria-label": zone.title },
    hasSlots ? slots(stage, zone, piles, spot) : cardsOf(stage, zone, piles[0], spot),
    caption(stage, zone, piles, count, spot),
  );
}
