// @ts-check
// A card can be dragged to where it goes. That stands for a click on it, and one on the place.

import { el } from "./dom.js";
import { holdTaps } from "./taps.js";

/** @import { Page } from "./page.js" */

/** In pixels: any less is a tap that slipped. */
const SLIP = 10;

/**
 * It takes along the cards that lie on it in a column.
 * @param {HTMLElement} card
 */
function lift(card) {
  const row = [...(card.closest(".cascade")?.children ?? [card])];
  const run = row.slice(row.indexOf(card));
  const { x, y } = card.getBoundingClientRect();
  const vars = { card: `${card.offsetWidth}px`, faces: 1, backs: 0 };
  const copy = el("span", { class: "ghost cascade", vars }, run.map((each) => each.cloneNode(true)));
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px` });
  for (const each of run) each.classList.add("lifted");
  document.body.append(copy);
  return copy;
}

/**
 * @param {Page} page
 * @param {string} click The card's.
 * @param {Element | null} under
 */
function drop(page, click, under) {
  const { choosing } = page;
  const place = under?.closest(".slot, .zone")?.querySelector("[data-pile]");
  const key = place?.getAttribute("data-pile");
  page.clear();
  if (!choosing || !key || click.startsWith(`${key}|`)) return;
  choosing.toggle({ click, twin: 0 });
  const kinds = choosing.kinds.filter((kind) => key.startsWith(`${kind.to}:`)).map((kind) => kind.name);
  const whole = choosing.candidates.filter((move) => move.clicks.length === 1 && kinds.includes(move.name));
  const card = !choosing.wants("slot", key) && under?.closest("[data-click]")?.getAttribute("data-click");
  if (whole.length === 1) page.play(whole[0]);
  else page.pick({ click: card || key, twin: 0 });
}

/**
 * @param {Page} page
 * @param {HTMLElement} card
 * @param {PointerEvent} start
 */
function follow(page, card, start) {
  const [{ at }, done] = [page.view, new AbortController()];
  /** @type {HTMLElement | null} */
  let copy = null;

  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (!copy && Math.hypot(x, y) > SLIP) copy = lift(card);
    if (copy) copy.style.translate = `${x}px ${y}px`;
  };

  /** @param {PointerEvent} event */
  const end = (event) => {
    done.abort();
    if (!copy) return;
    copy.remove();
    const under = event.type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
    if (page.view.at === at) drop(page, card.dataset.click ?? "", under);
    holdTaps(document.querySelector("main"));
  };

  addEventListener("pointermove", move, { signal: done.signal });
  addEventListener("pointerup", end, { signal: done.signal });
  addEventListener("pointercancel", end, { signal: done.signal });
}

/** @param {Page} page */
export function listenForDrags(page) {
  addEventListener("pointerdown", (event) => {
    const card = event.target instanceof Element && event.target.closest("#felt button.held.offered");
    if (card instanceof HTMLElement && event.isPrimary && event.button === 0) follow(page, card, event);
  });
}
