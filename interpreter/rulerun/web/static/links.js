// @ts-check
// The links that this browser holds to tables, and the sheet from which they are handed out.

import { ask } from "./api.js";
import { button, el } from "./dom.js";
import { openSheet } from "./sheets.js";
import { keep, kept } from "./storage.js";

/** @import { Table } from "./messages.js" */

/**
 * @typedef {object} Links Whoever set a table up has them all. A guest has only their own.
 * @property {string} id
 * @property {string} name The game's.
 * @property {{name: string, token: string | null}[]} seats
 * @property {string | null} onlooker
 * @property {number} made
 * @property {string} [own] The token with which this browser last came to it.
 */

const KEY = "rulerun tables";
const THIS_COMPUTER = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|$)/;

/** @returns {Links[]} The latest first. */
export function keptTables() {
  const tables = kept(KEY);
  return Array.isArray(tables) ? tables : [];
}

/**
 * Adds them, or brings them up to date. Returns false where the browser stores nothing.
 * @param {Links[]} tables
 */
export function keepTables(tables) {
  const byId = new Map(keptTables().map((table) => [table.id, table]));
  for (const table of tables) byId.set(table.id, { ...byId.get(table.id), ...table });
  return keep(KEY, [...byId.values()].sort((one, other) => other.made - one.made));
}

/** @param {string} id */
export const forgetTable = (id) => keep(KEY, keptTables().filter((table) => table.id !== id));

export const ownToken = () => location.pathname.split("/")[2];

/** Of the table that this page is at. */
export const ownLinks = () => keptTables().find(({ id }) => ownToken().startsWith(`${id}-`));

/**
 * A seat that has a new name has a new owner, whose link is not ours.
 * @param {Table} table
 */
export function noteVisit({ game, seats, seat }) {
  const [known, token] = [ownLinks(), ownToken()];
  /** @param {string} name */
  const tokenOf = (name) => known?.seats.find((each) => each.name === name)?.token ?? null;
  keepTables([
    {
      id: token.split("-")[0],
      name: game.name,
      seats: seats.map(({ name }) => ({ name, token: tokenOf(name) })),
      onlooker: known?.onlooker ?? null,
      made: Date.now(),
      own: seat === null ? (known?.own ?? token) : token,
    },
  ]);
}

/**
 * @param {string} address
 * @param {{label: string, token: string, verb?: string}} link With a `verb`, it can be opened here.
 */
function linkRow(address, { label, token, verb }) {
  const href = `${address}/t/${token}`;
  const field = el("input", { readonly: true, value: href, "aria-label": `Link for ${label}` });
  const copy = button("Copy", async () => {
    field.select();
    // Browsers offer the clipboard only to loopback and HTTPS pages.
    const isCopied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
    copy.textContent = isCopied || document.execCommand("copy") ? "Copied" : "Selected";
  });
  const image = el("img", { class: "code", src: `/t/${token}/code.svg`, alt: `QR code for ${label}` });
  // One code shows at a time, so that nobody scans a neighbour's.
  const code = el("details", { name: "code", open: !verb }, el("summary", {}, "QR code"), image);
  const open = verb && el("a", { class: "button primary", href: `/t/${token}` }, verb);
  return el("li", {}, el("b", {}, label), field, copy, open, code);
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {{label: string, token: string, verb?: string}[]} links
 */
async function showSheet(title, advice, links) {
  const { address } = await ask("/api/site").catch(() => ({ address: location.origin }));
  const local = "These links work on this computer only. For friends, start the server with --host 0.0.0.0 or --public-url.";
  openSheet(title, [
    el("p", {}, advice),
    el("ul", { class: "links" }, links.map((link) => linkRow(address, link))),
    THIS_COMPUTER.test(address) && el("p", { class: "faint" }, local),
  ]);
}

/** @param {Links} table */
export function showLinks({ name, seats, onlooker }) {
  const links = seats.flatMap(({ name: label, token }) => (token ? [{ label, token, verb: "Sit" }] : []));
  if (onlooker) links.push({ label: "Onlookers", token: onlooker, verb: "Watch" });
  const advice = "Send each person their own link. Whoever has it sees that seat's cards and moves for it.";
  return showSheet(`${name}: take your seats`, advice, links);
}

/**
 * @param {string} owner
 * @param {string} token
 */
export function showInvitation(owner, token) {
  const advice = `Whoever opens this link takes over the seat and its cards. It lapses if ${owner} comes back first.`;
  return showSheet(`${owner}'s seat`, advice, [{ label: "the new player", token }]);
}
