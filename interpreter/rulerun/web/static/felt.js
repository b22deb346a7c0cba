// The table top: seats round the edge, clockwise from the viewer, and the shared zones between.

import { el, fill } from "./dom.js";
import { zoneOf } from "./piles.js";
import { presence } from "./seats.js";

const CROWD = 7;
const FITS = [1, 1, 0.92, 0.84, 0.76, 0.68];

/** Seats get hues a golden angle apart, so that neighbours differ however many play. */
export const hueOf = (seat) => ({ hue: (38 + seat * 137.5) % 360 });

export function nameTag(table, seat, isBrief) {
  const { name } = table.seats[seat];
  return el("span", { class: "tag", title: name, vars: hueOf(seat) }, isBrief ? String(seat) : name);
}

function pilesOf(scene, zone, owner) {
  return scene.piles.filter((pile) => pile.key.startsWith(`${zone.name}:${owner}:`));
}

function value(deck, { title, words, is_suit, suit }) {
  const shown = is_suit ? deck.suitChip(words[0]) : deck.words(words);
  return el("span", { class: "value" }, el("span", {}, suit && [deck.suitChip(suit), " "], title), " ", el("b", {}, shown));
}

const isSet = ({ words }) => words.length > 1 || words[0] !== "-";

function plate(stage, seat, team) {
  const { table, scene, deck } = stage;
  const { name, bot } = table.seats[seat];
  const { isAway, hasStandIn } = presence(stage, seat);
  const { teams } = table.game;
  const isPartner = teams > 0 && table.seat !== null && seat !== table.seat && team === table.seat % teams;
  // Only the first two are left out where room is short.
  const notes = [
    seat === table.seat && el("span", { class: "spare" }, "you"),
    bot && el("span", { class: "spare" }, `${bot} bot`),
    teams > 0 && el("span", { class: isPartner && "partner" }, isPartner ? "partner" : `team ${team}`),
    (isAway || hasStandIn) && el("span", {}, hasStandIn ? "bot standing in" : "away"),
  ];
  const owns = (each) => each.per && each.owner === (each.per === "team" ? team : seat);
  const values = scene.values.filter(owns).filter(isSet);
  const call = seat !== scene.to_move && scene.calls[seat];
  return el(
    "div",
    { class: ["plate", isAway && "away"] },
    el("span", { class: "avatar", "aria-hidden": "true" }, String(seat)),
    el(
      "span",
      { class: "who" },
      el("b", { title: name }, name),
      el("small", {}, notes),
    ),
    scene.dealer === seat && table.seats.length > 1 && el("span", { class: "dealer", role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
    values.length > 0 && el("span", { class: "values" }, values.map((each) => value(deck, each))),
    call && el("span", { class: "call" }, deck.words(call)),
  );
}

/** The one far hand that is on show, such as a dummy. A narrow screen gives it a row to itself. */
function openHand({ table, scene, deck }, nearest) {
  const isOnShow = ({ cards }) => cards.length > 0 && cards.every((name) => name && !deck.isListed(name));
  const piles = table.game.zones
    .filter((zone) => zone.per === "player" && zone.look === "fan")
    .flatMap((zone) => table.seats.flatMap((_, seat) => (seat === nearest ? [] : pilesOf(scene, zone, seat))))
    .filter((pile) => pile.key.endsWith(":") && isOnShow(pile));
  return piles.length === 1 && [3, 4].includes(table.seats.length) ? piles[0] : null;
}

function seatOf(stage, seat, nearest) {
  const { table, scene } = stage;
  const teams = table.game.teams || table.seats.length;
  const team = seat % teams;
  // A team's zones lie before one of its seats: the viewer's, or else the first.
  const keepsForTeam = seat === (team === nearest % teams ? nearest : team);
  const open = openHand(stage, nearest);
  const zones = table.game.zones
    .toSorted((one, other) => (other.look === "fan") - (one.look === "fan"))
    .filter((zone) => zone.per === "player" || (zone.per === "team" && keepsForTeam))
    .map((zone) => {
      const piles = pilesOf(scene, zone, zone.per === "team" ? team : seat);
      return zoneOf(stage, zone, piles, seat === nearest ? "near" : piles[0] === open ? "open" : "far");
    });
  const isOpen = open?.key.split(":")[1] === String(seat);
  const attributes = {
    class: ["seat", seat === nearest ? "near" : "far", isOpen && "open-hand", seat === scene.to_move && "to-move"],
    "aria-label": table.seats[seat].name,
    "data-seat": seat,
    vars: hueOf(seat),
  };
  return el("section", attributes, plate(stage, seat, team), el("div", { class: "zones" }, zones));
}

/** Columns hang from a row of all the other zones, which keep their places while they are empty. */
function patience(cascades, others) {
  const columns = Math.max(...cascades.map((zone) => zone.querySelector(".cascades").children.length));
  return el("div", { class: "patience", vars: { columns } }, el("div", { class: "zones" }, others), cascades);
}

function middle(stage) {
  const { table, scene, deck } = stage;
  const values = scene.values.filter((each) => !each.per).filter(isSet);
  const zones = table.game.zones
    .filter((zone) => !zone.per)
    .map((zone) => zoneOf(stage, zone, pilesOf(scene, zone, ""), "middle"));
  const cascades = zones.filter((zone) => zone.querySelector(".cascades"));
  const isAside = (zone) => zone.matches(":is(.hidden, .spare).as-pile");
  const [aside, inPlay] = [zones.filter(isAside), zones.filter((zone) => !isAside(zone))];
  // Cards that are laid out keep to the centre, and the piles that nobody sees lie to one side.
  const isLaidOut = inPlay.some((zone) => zone.matches(":is(.as-row, .as-fan, .as-slots):is(.marked, :not(.empty))"));
  const cloth = cascades.length
    ? patience(cascades, zones.filter((zone) => !cascades.includes(zone)))
    : isLaidOut
    ? el("div", { class: "cloth" }, el("div", { class: "zones aside" }, aside), el("div", { class: "zones mat" }, inPlay))
    : el("div", { class: "zones" }, aside, inPlay);
  return el(
    "div",
    { class: "middle" },
    el("div", { class: "values" }, values.map((each) => value(deck, each))),
    cloth,
    el("div", { class: ["said", scene.said.length > 2 && "long"] }, scene.said.map((words) => el("p", {}, deck.words(words)))),
  );
}

/** Shrinks the table until it fits the window. It grows again only `afresh`, so as not to jitter. */
export function fitFelt(felt, afresh) {
  const room = innerHeight - document.querySelector(".bar").offsetHeight;
  let step = afresh ? 0 : Number(felt.dataset.step ?? 0);
  for (; ; step++) {
    felt.dataset.step = step;
    felt.classList.toggle("tight", step > 0);
    felt.classList.toggle("tighter", step > 2);
    felt.style.setProperty("--fit", FITS[step]);
    if (step === FITS.length - 1 || felt.parentElement.offsetHeight <= room + 1) return;
  }
}

/** In a window too short even for that, the viewer's own cards matter most. */
export function showHand(felt) {
  const hidden = felt.parentElement.getBoundingClientRect().bottom - innerHeight;
  if (hidden > 1 && !document.querySelector(".notice")) scrollBy(0, hidden);
}

export function drawFelt(felt, stage) {
  const players = stage.table.seats.length;
  const nearest = stage.table.seat ?? 0;
  const [near, ...others] = stage.table.seats.map((_, index) =>
    seatOf(stage, (nearest + index) % players, nearest),
  );
  const aside = others.length < 2 ? 0 : Math.max(1, Math.floor((others.length + 2) / 4));
  felt.classList.toggle("crowded", players > CROWD);
  felt.dataset.others = others.length;
  // One player, who owns nothing, needs no place at the table.
  const isOwned = (each) => each.per;
  const isSeatless = players === 1 && !stage.table.game.zones.some(isOwned) && !stage.scene.values.some(isOwned);
  felt.classList.toggle("seatless", isSeatless);
  fill(
    felt,
    el(
      "div",
      { class: "others" },
      el("div", { class: "side left" }, others.slice(0, aside)),
      el("div", { class: "side top" }, others.slice(aside, others.length - aside)),
      el("div", { class: "side right" }, others.slice(others.length - aside)),
    ),
    middle(stage),
    !isSeatless && near,
  );
}
