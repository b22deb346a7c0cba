// @ts-check
// The lobby's list of this browser's tables: how each stands, and a way back to it.

import { ask } from "./api.js";
import { button, el, fill } from "./dom.js";
import { forgetTable, keptTables, showLinks } from "./links.js";
import { askFirst } from "./sheets.js";

/** @import { Links } from "./links.js" */

/** The server opens a table to say how it stands, so they are listed a few at a time. */
const PAGE = 6;

let listed = PAGE;
let drawings = 0;

/**
 * Null if there are several seats, and none has been taken from this browser.
 * @param {Links} table
 */
function wayIn({ own, seats, onlooker }) {
  const tokens = seats.flatMap(({ token }) => token ?? []);
  return own ?? (tokens.length > 1 ? null : (tokens[0] ?? onlooker));
}

/**
 * @param {HTMLElement} section
 * @param {Links} table
 */
function row(section, table) {
  const token = wayIn(table);
  const when = new Date(table.made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const [who, says] = [el("span", {}, table.seats.map((seat) => seat.name).join(", ")), el("small", {}, "…")];
  const label = [el("b", {}, table.name), says, who, el("span", { class: "faint" }, when)];
  const tile = token
    ? el("a", { class: "game", href: `/t/${token}` }, label)
    : button(label, () => showLinks(table), { class: "game" });
  const forget = () => {
    forgetTable(table.id);
    drawTables(section);
  };
  const warning = "This browser will forget its links to the table. The game stays saved, for the others and the host.";
  const tools = [
    table.onlooker && button("Links", () => showLinks(table)),
    button("Remove", () => askFirst("Remove", warning, forget)),
  ];
  const node = el("div", { class: "kept" }, tile, el("div", { class: "buttons" }, tools));
  const update = async () => {
    const standing = await ask(`/t/${token ?? table.onlooker}/standing`).catch((error) => ({ says: error.message }));
    fill(says, standing.says);
    if (standing.names) fill(who, standing.names.join(", "));
    node.dataset.state = standing.state ?? "closed";
  };
  return { node, update };
}

/** @param {HTMLElement} section */
export async function drawTables(section) {
  const [tables, drawing] = [keptTables(), ++drawings];
  const rows = tables.slice(0, listed).map((table) => row(section, table));
  const showMore = () => {
    listed += PAGE;
    drawTables(section);
  };
  section.hidden = !tables.length;
  fill(
    section.querySelector(".games"),
    rows.map(({ node }) => node),
    tables.length > listed && button(`Show more (${tables.length - listed})`, showMore),
  );
  for (const { update } of rows) if (drawing === drawings) await update();
}
