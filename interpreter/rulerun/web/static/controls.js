// The bar under the table: what is wanted of the viewer now, and the buttons for it.

import { button, capitalised, el, fill } from "./dom.js";
import { offerButtons, wholeButton } from "./offers.js";

const action = (label, onclick, more = {}) => button(label, onclick, { "data-focus": label, ...more });
const PRIMARY = { class: "button primary" };

function turn(stage) {
  const { choosing } = stage;
  const advice = choosing.instructions.map(({ title, what }) => `${capitalised(title)}: choose ${what}.`);
  const { hint } = choosing;
  const showsHint = hint && !choosing.ready.includes(hint);
  return [
    [el("b", {}, "Your turn."), " ", advice.join(" "), hint && el("small", { class: "reasons" }, choosing.reasons)],
    [
      offerButtons(stage),
      showsHint && wholeButton(stage, hint),
      choosing.picks.length > 0 && action("Clear", () => stage.clear(), { title: "Esc" }),
      action(stage.isHintAsked ? "Thinking…" : "Hint", () => stage.askHint(), { title: "H", "data-focus": "Hint" }),
    ],
  ];
}

function pause(stage) {
  const { table, room } = stage;
  if (table.seat === null) return ["You are watching.", []];
  if (table.game.has_choices) return ["", action("Go on", () => stage.goOn(), { title: "N" })];
  const isOn = Boolean(room?.is_automatic);
  const auto = { "aria-pressed": String(isOn) };
  return [
    "",
    [
      action("Next", () => stage.goOn(), { ...PRIMARY, title: "N" }),
      action("Auto-play", () => stage.send({ type: "auto", on: !isOn }), auto),
      action("To the end", () => stage.goOn(true)),
    ],
  ];
}

function over(stage) {
  return [
    el("b", {}, stage.view.result.verdict),
    [
      action("Result", () => stage.showResult()),
      action("Replay", () => stage.replayTo(0)),
      stage.table.seat !== null && action("Play again", () => stage.again(), PRIMARY),
    ],
  ];
}

function replaying(stage, bar) {
  const { step, steps } = stage.replay;
  const status = `Replay: step ${step + 1} of ${steps}`;
  // A slider that was replaced in the middle of a drag would be dropped.
  const kept = bar.querySelector(".buttons > input[type=range]");
  if (kept) {
    if (!kept.matches(":active")) kept.value = step;
    return [status, null];
  }
  const oninput = (event) => stage.replayTo(Number(event.target.value));
  return [
    status,
    [
      action("Back", () => stage.replayBy(-1), { title: "Left arrow" }),
      el("input", { type: "range", max: steps - 1, value: step, "aria-label": "Step", oninput }),
      action("Forward", () => stage.replayBy(1), { ...PRIMARY, title: "Right arrow" }),
      action("Close", () => stage.closeReplay(), { "aria-label": "Close replay", title: "Esc" }),
    ],
  ];
}

function waiting({ table, view, room }) {
  if (view.to_move === null) return ["Waiting for any reply…", []];
  const { name, bot } = table.seats[view.to_move];
  const isAway = !bot && room && !room.present.includes(view.to_move);
  return [bot ? `${name} is thinking…` : `Waiting for ${name}${isAway ? ", who is away" : ""}…`, []];
}

export function drawControls(bar, stage) {
  const { view, replay, choosing } = stage;
  const draw = replay ? replaying : view.result ? over : view.is_paused ? pause : choosing ? turn : waiting;
  const [status, buttons] = draw(stage, bar);
  bar.classList.toggle("own-turn", draw === turn);
  fill(bar.querySelector(".status"), status);
  fill(bar.querySelector(".note"), stage.note);
  if (buttons) fill(bar.querySelector(".buttons"), buttons);
}
