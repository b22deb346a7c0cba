// @ts-check
// The result of a game, and its score sheet by deal.

import { button, capitalised, el, fill } from "./dom.js";
import { hueOf } from "./felt.js";
import { openSheet } from "./sheets.js";

/** @import { Result, ScoreSheet } from "./messages.js" */
/** @import { Page } from "./page.js" */

/**
 * A running total, and what the deal changed.
 * @param {string[]} totals
 * @param {number} row
 */
function cell(totals, row) {
  const change = row > 0 ? BigInt(totals[row]) - BigInt(totals[row - 1]) : 0n;
  return el("td", {}, totals[row], change !== 0n && el("small", {}, `${change > 0n ? "+" : ""}${change}`));
}

/** @param {ScoreSheet} sheet */
function sheetTable({ title, deals, columns }) {
  const heads = ["Deal", ...columns.map(({ head }) => head)].map((head) => el("th", { scope: "col" }, head));
  const rows = deals.map((deal, row) =>
    el("tr", {}, el("th", { scope: "row" }, String(deal)), columns.map(({ totals }) => cell(totals, row))),
  );
  const caption = el("caption", {}, capitalised(`${title} after each deal`.trim()));
  return el("table", {}, caption, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

/**
 * The sheets are asked for when they are wanted, so that a move costs the same in any deal.
 * @param {Page} page
 */
function placeForSheets(page) {
  page.send({ type: "scores", round: page.table.round });
  return el("div", { id: "sheets" });
}

/** @param {ScoreSheet[]} sheets */
export function fillSheets(sheets) {
  const place = document.getElementById("sheets");
  if (place) fill(place, sheets.length ? sheets.map(sheetTable) : el("p", {}, "No deal is over yet."));
}

/** @param {Page} page */
export function showScores(page) {
  openSheet("Scores", placeForSheets(page));
}

/**
 * @param {Page} page
 * @param {Result} result
 */
function ranking({ table }, { scores, winners, scored }) {
  const best = table.game.highest_wins ? 1 : -1;
  const order = [...scores.keys()].sort((a, b) => best * Number(BigInt(scores[b]) - BigInt(scores[a])));
  const rows = order.map((seat) =>
    el(
      "li",
      { class: winners.includes(seat) && "winner", vars: hueOf(seat), "data-seat": seat },
      el("span", { class: "avatar", "aria-hidden": "true" }, String(seat)),
      el("span", {}, table.seats[seat].name, winners.includes(seat) && el("small", {}, "winner")),
      el("span", {}, el("span", { class: "faint" }, `${scored} `), el("b", {}, scores[seat])),
    ),
  );
  return el("ol", { class: "scores" }, rows);
}

/** @param {Page} page */
export function showResult(page) {
  const { table, view, deck, live } = page;
  if (!view.result) return;
  const { verdict, scores, settlement } = view.result;
  const shared = view.values.filter(({ per, is_scored }) => !per && is_scored);
  const isPlayer = live.table.seat !== null;
  const record = { class: "button", href: `${location.pathname}/record?round=${table.round}`, download: true };
  const content = [
    scores.length > 1 && ranking(page, view.result),
    shared.length > 0 && el("p", { class: "faint" }, shared.map(({ title, words }) => `${capitalised(title)}: ${words}`).join(" · ")),
    settlement.length > 0 && el("div", { class: "settlement" }, settlement.map((words) => el("p", {}, deck.words(words)))),
    table.game.has_scores && placeForSheets(page),
  ];
  const sheet = openSheet(verdict, content, [
    isPlayer && el("a", record, "Save record"),
    button("Replay", () => page.replayTo(0)),
    isPlayer && button(page.isEarlier ? "Latest game" : "Play again", () => page.again(), { class: "button primary" }),
  ]);
  sheet.classList.add("aside");
}
