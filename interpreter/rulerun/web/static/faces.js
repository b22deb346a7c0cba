// Draws the face of any card, 100 by 140, from its rank and suit, or from what is written on it.

import { el, svg } from "./dom.js";
import { sign, star } from "./suits.js";

const [LEFT, MIDDLE, RIGHT] = [34, 50, 66];
const both = (...ys) => ys.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
const middle = (...ys) => ys.map((y) => [MIDDLE, y]);
const PIPS = [
  [],
  middle(70),
  middle(36, 104),
  middle(32, 70, 108),
  both(28, 112),
  [...both(28, 112), ...middle(70)],
  both(28, 70, 112),
  [...both(28, 70, 112), ...middle(49)],
  [...both(28, 70, 112), ...middle(49, 91)],
  [...both(28, 56, 84, 112), ...middle(70)],
  [...both(28, 56, 84, 112), ...middle(42, 98)],
];

const path = (kind, d) => svg("path", { class: kind, d });
const dot = (kind, cx, cy, r) => svg("circle", { class: kind, cx, cy, r });
const turned = (node) => svg("g", { transform: "rotate(180 50 70)" }, node);

/** Text that is squeezed rather than overflowing its width. */
function words(text, x, y, size, width, kind = "") {
  const length = [...text].length;
  const height = Math.min(size, (2.8 * width) / length);
  const textLength = length * height * 0.64 > width && width;
  const fitting = { textLength, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { class: kind, x, y, "font-size": height, ...fitting }, text);
}

// What sets each court figure apart: what lies behind the head, and what is worn over it.
const COURTS = new Map([
  ["K", () => [
    [path("silver", "M39 34H61L63 50H37Z")],
    [
      path("silver", "M41 43Q45 48 50 45Q55 48 59 43Q58 55 50 59Q42 55 41 43Z"),
      path("gold", "M39.5 34L37 20L44 26L50 17L56 26L63 20L60.5 34Z"),
      dot("robe", 50, 29, 1.8),
    ],
  ]],
  ["Q", () => [
    [path("hair", "M39 36Q39 27 50 27Q61 27 61 36Q61 46 66 54H34Q39 46 39 36Z")],
    [
      path("gold", "M41 33L39.5 24L45.5 27.5L50 21L54.5 27.5L60.5 24L59 33Q50 30 41 33Z"),
      ...[[39.5, 23], [50, 20], [60.5, 23]].map(([x, y]) => dot("robe", x, y, 1.7)),
    ],
  ]],
  ["J", () => [
    [path("gold", "M39 34H61Q64 44 61 48H39Q36 44 39 34Z")],
    [path("gold", "M54 27Q59 16 70 18Q66 27 56 30Z"), path("robe", "M37 35Q37 24 51 24Q64 25 62 34Z")],
  ]],
  ["C", () => [
    [path("robe", "M50 26Q50 16 61 17Q69 19 68 31Q62 22 53 28Z")],
    [path("silver", "M38.5 48V37Q39 25 50 25Q61 25 61.5 37V48L57 45V36H43V45Z")],
  ]],
]);

function head() {
  return [
    svg("ellipse", { class: "skin", cx: 50, cy: 40, rx: 8.5, ry: 10 }),
    dot("ink", 46.5, 39.5, 1),
    dot("ink", 53.5, 39.5, 1),
    path("stroke", "M47.5 45Q50 46.5 52.5 45"),
  ];
}

const panel = (kind = "panel") =>
  svg("rect", { class: kind, x: 26, y: 12, width: 48, height: 116, rx: 4 });

function court(rank, suit) {
  const half = () => {
    const [behind, worn] = COURTS.get(rank)();
    const robe = path("robe", "M26.5 70V63Q30 52 43 50H57Q70 52 73.5 63V70Z");
    const trim = path("gold", "M43 50L50 62L57 50L62 51.5L53 70H47L38 51.5Z");
    const badge = svg("g", { class: "paper" }, sign(suit, 34.5, 63.5, 8), sign(suit, 65.5, 63.5, 8));
    return [behind, robe, trim, badge, head(), worn];
  };
  return [panel(), half(), turned(half()), path("stroke", "M26 70H74")];
}

function jester(rank) {
  const cap = "M39 35Q36 26 29 30Q34 17 45 27Q45 19 50 15Q55 19 55 27Q66 17 71 30Q64 26 61 35Z";
  const ruff = "M42 49H58L70 58L60 58L61 68L53 61L50 71L47 61L39 68L40 58L30 58Z";
  const bells = [[29, 32], [50, 14], [71, 32]].map(([x, y]) => dot("gold", x, y, 2.6));
  const transform = "translate(50 58) scale(1.35) translate(-50 -42)";
  const figure = svg("g", { transform }, path("gold", ruff), head(), path("robe", cap), bells);
  return [figure, words(rank, 50, 120, 16, 54)];
}

/** For a rank that is neither a count of pips nor a court. */
function emblem(rank, suit, isGrand) {
  const rays = svg("path", { class: "rays", d: star(16, 24, 19), transform: "translate(50 70)" });
  const signs = suit ? [sign(suit, 50, 29, 17), sign(suit, 50, 111, 17, true)] : [];
  if (!isGrand) return [panel(), words(rank, 50, 82, 36, 40), signs];
  return [panel("robe"), rays, svg("g", { class: "gilt" }, signs), words(rank, 50, 78.5, 24, 29)];
}

function centre({ rank, suit, isGrand }) {
  if (!suit) return /^(joker|fool|excuse)$/i.test(rank) ? jester(rank) : emblem(rank, null, true);
  if (isGrand) return emblem(rank, suit, true);
  if (COURTS.has(rank)) return court(rank, suit);
  const pips = PIPS[rank === "A" ? 1 : /^[1-9]0?$/.test(rank) ? Number(rank) : -1];
  if (!pips) return emblem(rank, suit, false);
  const size = pips.length === 1 ? 48 : pips.length < 4 ? 26 : pips.length < 7 ? 22 : pips.length < 9 ? 20 : 17.5;
  return pips.map(([x, y]) => sign(suit, x, y, size, y > 70));
}

function corner({ rank, brief, suit }) {
  if (suit) return [words(brief, 13, 25, 24, 19), sign(suit, 13, 37, 15)];
  const letters = [...rank.toUpperCase()].slice(0, 6);
  if (letters.length < 3) return words(rank, 14, 25, 24, 21);
  return letters.map((letter, index) => words(letter, 12, 18 + 13 * index, 14, 14));
}

/** For small cards, on which pips could not be counted. The style sheet picks one of the two. */
function plain({ rank, brief, suit }) {
  if (!suit) {
    const mark = svg("path", { d: star(6, 28, 14), transform: "translate(50 94)" });
    return [words(rank, 50, 42, 36, 84), mark];
  }
  const alongside = svg("g", { class: "alongside" }, sign(suit, 74, 27, 34));
  return [words(brief, 25, 43, 45, 42), alongside, sign(suit, 24, 66, 32), sign(suit, 66, 105, 50)];
}

export function face(card) {
  const colour = card.suit?.colour ?? "purple";
  return svg(
    "svg",
    { class: `face ${colour}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("g", { class: "full" }, centre(card), corner(card), turned(corner(card))),
    svg("g", { class: "plain" }, plain(card)),
  );
}

/** The style sheet sizes the name by its longest word, and leaves out what a small card has no room for. */
export function writtenFace(name, { facts, text }) {
  const letters = Math.max(...name.split(/[\s-]/).map((word) => [...word].length));
  return el(
    "span",
    { class: "written", vars: { letters } },
    el("b", {}, name),
    el("span", { class: "facts" }, facts.map((fact, at) => el("span", {}, at > 0 && " · ", el("span", {}, fact)))),
    el("span", { class: "text" }, text),
  );
}
