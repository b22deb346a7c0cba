// @ts-check
// What stands above the table: trouble with the line or the rules, and word of a newer game.

import { button, el, fill } from "./dom.js";
import { findingsList } from "./sheets.js";
import { holdTaps } from "./taps.js";

/** @import { Closed, Draft } from "./messages.js" */
/** @import { Page } from "./page.js" */

const PRIMARY = { class: "button primary" };

/**
 * @param {boolean} isError
 * @param {unknown[]} content
 */
const notice = (isError, ...content) => el("div", { class: ["notice", isError && "error"] }, content);

/**
 * A message from the server, in which any excerpt of the rules keeps its alignment.
 * @param {string} text
 */
export const complaint = (text) => (text.includes("\n") ? findingsList([{ severity: "error", text }]) : text);

/** @param {Closed} closed */
function turnedAway({ reason, elsewhere }) {
  const there = /^https?:\/\//.test(elsewhere ?? "") && el("a", { ...PRIMARY, href: elsewhere + location.pathname }, "Open it there");
  return notice(true, el("div", {}, complaint(reason)), there, button("Try again", () => location.reload()));
}

/**
 * @param {Page} page
 * @param {string} label
 */
const again = (page, label) => page.live.table.seat !== null && !page.isEarlier && button(label, () => page.again(), PRIMARY);

/**
 * @param {Page} page
 * @param {Draft} draft
 */
function newRules(page, { findings, is_newer }) {
  const hasErrors = findings.some((each) => each.severity === "error");
  const news = is_newer ? "The rules have changed." : "The rules have warnings.";
  return notice(
    hasErrors,
    el("p", {}, hasErrors ? "The saved rules have mistakes. This game goes on under the old ones." : news),
    is_newer && again(page, "New game under the new rules"),
    !hasErrors && button("Not now", () => page.dismissDraft()),
    findingsList(findings),
  );
}

/** @param {Page} page */
function newerGame(page) {
  const { table, view } = page.live;
  const state = view?.result ? "is over" : view?.offers ? "has begun, and it is your turn" : "has begun";
  const words = `This is game ${page.table.round}. Game ${table.round} ${state}.`;
  return notice(false, el("p", {}, words), button("Go to it", () => page.rejoin(), PRIMARY));
}

/**
 * @param {HTMLElement} place
 * @param {Page} page
 */
export function drawNotices(place, page) {
  const { closed, draft, room } = page;
  const news = room?.troubles.join(" ");
  const notices = [
    closed && turnedAway(closed),
    page.isLost && !closed && notice(true, el("p", {}, "The connection is lost. Every move is saved; trying again…")),
    page.isEarlier && newerGame(page),
    news && news !== page.dismissed && notice(false, el("p", {}, news), button("OK", () => page.dismiss(news))),
    room?.fault && notice(true, el("div", {}, complaint(room.fault)), again(page, "New game")),
    draft && (draft.is_newer || draft.findings.length > 0) && newRules(page, draft),
  ].filter(Boolean);
  // Drawing the same again would read it out again, and drop a press that has begun.
  const text = notices.map((each) => each.textContent).join("");
  if (text === place.textContent) return;
  fill(place, notices);
  // The table has moved up or down.
  holdTaps(place);
  holdTaps(document.querySelector("main"));
}
