// The buttons for the moves that are ready to be made.

import { button, capitalised, el, select } from "./dom.js";
import { pieces, written } from "./prompts.js";
import { askFirst } from "./sheets.js";

const MOST_BUTTONS = 8;
const MOST_VALUES = 21;

const spaced = (parts) => parts.flatMap((part) => [" ", part]).slice(1);

const kindOf = ({ choosing }, name) => choosing.kinds.find((kind) => kind.name === name);
const titleOf = (stage, name) => capitalised(kindOf(stage, name).title);
const labelFor = (stage, move) => el("span", {}, titleOf(stage, move.name), pieces(stage, kindOf(stage, move.name), move));

function moveButton(stage, move, label, kind) {
  const attributes = {
    class: ["button", kind, move === stage.choosing.hint && "hinted"],
    "data-move": move.text,
    "data-focus": `move ${move.text}`,
  };
  return button(label, () => stage.play(move), attributes);
}

export function wholeButton(stage, move) {
  const label = labelFor(stage, move);
  if (!kindOf(stage, move.name).gives_up) {
    return moveButton(stage, move, label, "primary");
  }
  const confirm = () => askFirst(titleOf(stage, move.name), "That ends the game.", () => stage.play(move));
  return button(label, confirm, { "data-focus": `move ${move.text}` });
}

/** Moves of one name that differ in their words: the next word of each is offered. */
function wordByWord(stage, name, moves) {
  const { choosing } = stage;
  const begun = choosing.begun?.name === name ? choosing.begun.words : [];
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const next = new Map();
  for (const move of moves.filter((each) => same(each.words.slice(0, begun.length), begun))) {
    const key = JSON.stringify(move.words[begun.length]);
    next.set(key, [...(next.get(key) ?? []), move]);
  }
  const take = ([move, ...others]) => {
    if (!others.length && move.words.length <= begun.length + 1) stage.play(move);
    else stage.begin({ name, words: move.words.slice(0, begun.length + 1) });
  };
  const labelOf = ([move]) => written(stage, move.words[begun.length] ?? "done");
  const groups = [...next.values()];
  let choices;
  if (groups.length > MOST_VALUES) {
    const plain = (index) => el("span", {}, labelOf(groups[index])).textContent;
    const list = select([...groups.keys()], 0, { "aria-label": titleOf(stage, name) }, plain);
    choices = [list, button("OK", () => take(groups[list.value]), { class: "button primary" })];
  } else {
    choices = groups.map((group) =>
      group.length === 1 && group[0].words.length <= begun.length + 1
        ? moveButton(stage, group[0], labelOf(group), "primary small")
        : button(labelOf(group), () => take(group), { class: "button primary small" }),
    );
  }
  const { asks } = kindOf(stage, name);
  const asked = asks.length > 1 && asks[begun.length] ? [`(${asks[begun.length]})`] : [];
  const head = spaced([titleOf(stage, name), ...begun.map((each) => written(stage, each)), ...asked]);
  const back = begun.length > 0 && button("Back", () => stage.begin(null));
  const attributes = { class: "choice", role: "group", "aria-label": titleOf(stage, name) };
  return el("span", attributes, el("span", {}, head), choices, back);
}

const SLIDER_STEPS = 10000n;

/** An amount to type, or to slide between its bounds. Those may need more than 53 bits. */
function amountForm(stage, offer) {
  const { entered } = stage.choosing;
  const title = titleOf(stage, offer.name);
  const [least, span] = [BigInt(offer.least), BigInt(offer.most) - BigInt(offer.least)];
  const steps = span < SLIDER_STEPS ? span : SLIDER_STEPS;
  const focus = `${offer.around}`;
  const slider = el("input", { type: "range", max: steps, "aria-label": title, "data-focus": `slide ${focus}` });
  const box = el("input", {
    inputmode: "numeric",
    size: offer.most.length + 1,
    "aria-label": `${title}, from ${offer.least} to ${offer.most}`,
    "data-focus": `type ${focus}`,
  });
  const typed = () => box.value.replace(/[\s,]/g, "");
  const follow = () => {
    entered.set(offer, box.value);
    if (/^-?\d+$/.test(typed())) slider.value = String(((BigInt(typed()) - least) * steps) / span);
  };
  const enter = (amount) => {
    box.value = String(amount);
    entered.set(offer, box.value);
  };
  const bound = (amount) => button(amount, () => (enter(amount), follow()), { class: "button small" });
  const submit = () => typed() && stage.play({ text: [offer.around[0], typed(), offer.around[1]].join(" ") });
  box.value = entered.get(offer) ?? offer.least;
  follow();
  box.addEventListener("input", follow);
  box.addEventListener("keydown", (event) => event.key === "Enter" && submit());
  slider.addEventListener("input", () => enter(least + (BigInt(slider.value) * span) / steps));
  const go = button(labelFor(stage, offer), submit, { class: "button primary", "data-focus": `go ${focus}` });
  const attributes = { class: "choice amount", role: "group", "aria-label": title };
  return el("span", attributes, bound(offer.least), slider, bound(offer.most), box, go);
}

const isAmount = (move) => move.around && !move.pool;

export function offerButtons(stage) {
  const { ready, kinds, picks } = stage.choosing;
  return kinds.map(({ name }) => {
    const named = ready.filter((move) => move.name === name);
    const moves = named.filter((move) => !isAmount(move));
    const isUniform = moves.every((move) => move.words.length && move.clicks.length === picks.length);
    const isOneWord = moves.every((move) => move.words.length === 1);
    const isMany = moves.length > 1 && (isOneWord || ready.length > MOST_BUTTONS);
    return [
      isUniform && isMany ? wordByWord(stage, name, moves) : moves.map((m) => wholeButton(stage, m)),
      named.filter(isAmount).map((offer) => amountForm(stage, offer)),
    ];
  });
}
