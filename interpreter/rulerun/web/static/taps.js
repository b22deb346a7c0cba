// @ts-check
// Keeps a control that has just appeared from taking a tap that was meant for its forerunner.

// In milliseconds. The first outlasts a double tap. The second is the time to notice a change.
// The third is too short for two taps that are both meant.
const AFTER_A_TAP = 350;
const UNASKED = 650;
const BOUNCE = 200;
/** A change that comes this soon after a tap is taken for its answer. */
const ANSWERED_WITHIN = 250;
/** In pixels: less of a card than this is easily missed by a finger. */
const NARROWEST = 36;
const SMALL_SCREEN = matchMedia("(max-width: 760px), (max-height: 500px)");

/** @type {Map<Element, {until: number, holdsKeys: boolean, mayGrow: boolean}>} */
const holds = new Map();
let lastInput = -Infinity;

/**
 * @param {Element} area
 * @param {number} time
 * @param {{holdsKeys: boolean, mayGrow: boolean}} manner
 */
function hold(area, time, manner) {
  const last = holds.get(area);
  const until = Math.max(last?.until ?? 0, performance.now() + time);
  const own = { ...manner, until, holdsKeys: manner.holdsKeys || Boolean(last?.holdsKeys) };
  holds.set(area, own);
  area.classList.add("settling");
  setTimeout(() => {
    if (holds.get(area) !== own) return;
    holds.delete(area);
    area.classList.remove("settling");
  }, until - performance.now());
}

/**
 * Nothing in the area takes a tap for a moment.
 * @param {Element | null} area
 * @param {boolean} holdsKeys Nor Enter or Space, where a second press would make a second move.
 */
export function holdTaps(area, holdsKeys = false) {
  const isAnswer = performance.now() - lastInput < ANSWERED_WITHIN;
  if (area) hold(area, isAnswer ? AFTER_A_TAP : UNASKED, { holdsKeys, mayGrow: true });
}

/**
 * The same, where the control is as it was and is often used many times running.
 * @param {Element} area
 */
export function holdBounces(area) {
  hold(area, lastInput + BOUNCE - performance.now(), { holdsKeys: true, mayGrow: false });
}

/**
 * Whether a finger may have meant the card beside this one.
 * @param {MouseEvent} click
 */
export function isUnsure(click) {
  const isFinger = click instanceof PointerEvent && click.pointerType === "touch";
  const row = click.target instanceof Element && click.target.closest(".line");
  if (!row || click.detail === 0 || !(isFinger || SMALL_SCREEN.matches)) return false;
  const [first, second] = row.querySelectorAll("button");
  return Boolean(second) && second.offsetLeft - first.offsetLeft < NARROWEST;
}

/** @param {MouseEvent} click */
function screen(click) {
  const isKey = click.detail === 0;
  const [area, own] = [...holds].find(
    ([held, { holdsKeys }]) => click.composedPath().includes(held) && (holdsKeys || !isKey),
  ) ?? [];
  if (!area || !own || !click.isTrusted) {
    lastInput = performance.now();
    return;
  }
  click.preventDefault();
  click.stopPropagation();
  // This may be the first of a double tap. Steady tapping must get through in the end, though.
  if (own.mayGrow) hold(area, AFTER_A_TAP, { holdsKeys: own.holdsKeys, mayGrow: false });
}

addEventListener("click", screen, true);
for (const input of ["keydown", "pointerup"]) addEventListener(input, () => (lastInput = performance.now()), true);
