// @ts-check
// People come and go: what can be done about a seat, and the sheet that has all of the table's affairs.

import { button, capitalised, el, fill, keepingFocus } from "./dom.js";
import { ownLinks, showLinks } from "./links.js";
import { askFirst, openSheet } from "./sheets.js";
import { holdTaps } from "./taps.js";

/** @import { Page } from "./page.js" */

/**
 * @param {Page} page
 * @param {number} seat
 */
export function presence({ live, room, isEarlier, table }, seat) {
  const isPerson = !isEarlier && !table.seats[seat].bot;
  return {
    isAway: Boolean(isPerson && room && !room.present.includes(seat) && seat !== live.table.seat),
    hasStandIn: Boolean(isPerson && room?.stand_ins.includes(seat)),
    isInvited: Boolean(isPerson && room?.invited.includes(seat)),
  };
}

/**
 * @param {Page} page
 * @param {number} seat
 */
function askName(page, seat) {
  const field = el("input", { maxlength: page.table.name_length, autofocus: true });
  const send = () => page.send({ type: "invite", seat, name: field.value });
  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && send());
  openSheet(`${page.table.seats[seat].name}'s seat`, el("label", { class: "field" }, "The new player's name", field), [
    button("Make a link", send, { class: "button primary" }),
  ]);
  field.focus();
}

/**
 * @param {Page} page
 * @param {number} seat
 */
export function seatButtons(page, seat) {
  const { isAway, hasStandIn } = presence(page, seat);
  const isOwn = seat === page.table.seat;
  if (page.table.seat === null || page.isEarlier || page.isLost || !(isOwn || isAway)) return [];
  const [give, take] = isOwn ? ["Let a bot play for me", "Take back my seat"] : ["Let a bot play", "Stop the bot"];
  const toggle = () => page.send({ type: "stand in", seat, on: !hasStandIn });
  const kind = isOwn && hasStandIn ? "button primary" : "button";
  return [
    page.table.game.has_choices && button(hasStandIn ? take : give, toggle, { class: kind, "data-focus": `bot ${seat}` }),
    !isOwn && button("Invite someone", () => askName(page, seat), { "data-focus": `invite ${seat}` }),
  ];
}

/** @param {Page} page */
export function endButton(page) {
  const others = [...page.table.seats.keys()].filter((seat) => seat !== page.table.seat && !page.table.seats[seat].bot);
  const isShort = others.map((seat) => presence(page, seat)).some(({ isAway, hasStandIn }) => isAway || hasStandIn);
  if (page.table.seat === null || page.view.result || page.isLost || (others.length > 0 && !isShort)) return null;
  const warning = "It stops for everyone, with no winner. Its replay and record stay, and you can play again.";
  return button("End the game", () => askFirst("End the game", warning, () => page.send({ type: "end" })));
}

/**
 * @param {Page} page
 * @param {number} seat
 */
function seatRow(page, seat) {
  const { name, bot } = page.table.seats[seat];
  const { isAway, hasStandIn, isInvited } = presence(page, seat);
  const notes = [
    seat === page.table.seat && "you",
    bot && `${bot} bot`,
    isAway && "away",
    hasStandIn && "a bot is playing",
    isInvited && "someone else is invited",
  ];
  const who = el("span", {}, el("b", {}, name), " ", el("small", {}, notes.filter(Boolean).join(" · ")));
  return el("li", { "data-seat": seat }, who, el("span", { class: "buttons" }, seatButtons(page, seat)));
}

/** @param {Page} page */
function affairs(page) {
  const { table, room, live } = page;
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => page.send({ type: "pace", pace: event.target.value });
  const pace = { disabled: live.table.seat === null || page.isLost, "aria-label": "Pace", "data-focus": "pace", onchange };
  const rounds = Array.from({ length: live.table.round - 1 }, (_, index) => index + 1);
  const paces = live.table.paces.map((value) => el("option", { value, selected: value === room?.pace }, capitalised(value)));
  const links = ownLinks();
  return [
    el("ul", { class: "people" }, table.seats.map((_, seat) => seatRow(page, seat))),
    el("label", { class: "field" }, "Pace", el("select", pace, paces)),
    el("div", { class: "buttons" }, links?.onlooker && button("Links", () => showLinks(links)), endButton(page)),
    rounds.length > 0 && [
      el("h3", {}, "Earlier games"),
      el("div", { class: "buttons" }, rounds.map((round) => button(`Game ${round}`, () => page.send({ type: "earlier", round })))),
    ],
  ];
}

/** @param {Page} page */
export function showAffairs(page) {
  openSheet("The table", el("div", { id: "affairs" }, affairs(page)));
}

/** @param {Page} page */
export function redrawAffairs(page) {
  const shown = document.getElementById("affairs");
  if (!shown) return;
  const before = shown.textContent;
  keepingFocus(() => fill(shown, affairs(page)));
  if (shown.textContent !== before) holdTaps(shown, true);
}
