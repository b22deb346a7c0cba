// The bar under the table: what is wanted of the viewer now, and the buttons for it.

import { button, capitalised, el, fill } from "./dom.js";
import { complaint } from "./notices.js";
import { offerButtons, wholeButton } from "./offers.js";
import { instructions } from "./prompts.js";
import { endButton, presence, seatButtons } from "./seats.js";
import { holdTaps } from "./taps.js";

const action = (label, onclick, more = {}) => button(label, onclick, { "data-focus": label, ...more });
const PRIMARY = { class: "button primary" };

const undoButton = (stage) =>
  "may_undo" in stage.view && action("Undo", () => stage.undo(), { title: "U", disabled: !stage.view.may_undo });

function turn(stage) {
  const { choosing } = stage;
  const advice = instructions(stage, choosing.picks.length).map(({ title, what }) => `${capitalised(title)}: choose ${what}.`);
  if (choosing.settled) advice.push("Confirm, or choose another.");
  const { hint } = choosing;
  const showsHint = hint && !choosing.ready.includes(hint);
  return [
    [el("b", {}, "Your turn."), " ", advice.join(" "), hint && el("small", { class: "reasons" }, choosing.reasons)],
    [
      offerButtons(stage),
      showsHint && wholeButton(stage, hint),
      choosing.picks.length > 0 && action("Clear", () => stage.clear(), { title: "Esc" }),
      action(stage.isHintAsked ? "Thinking…" : "Hint", () => stage.askHint(), { title: "H", "data-focus": "Hint" }),
      choosing.picks.length === 0 && undoButton(stage),
    ],
  ];
}

function pause(stage) {
  const { table, room } = stage;
  if (table.seat === null) return ["You are watching.", []];
  if (table.game.has_choices) {
    const isReady = stage.readyAt === stage.view.at && room?.present.length > 1;
    const goOn = action("Go on", () => stage.goOn(), { title: "N", disabled: isReady });
    return [isReady ? "Waiting for the others…" : "", [goOn, undoButton(stage)]];
  }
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
      stage.table.seat !== null && !stage.isEarlier && action("Play again", () => stage.again(), PRIMARY),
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

function waiting(stage) {
  const { table, view } = stage;
  // While seats are asked out of turn, any that is away may be the one that is waited for.
  const awaited = view.to_move === null ? [...table.seats.keys()] : [view.to_move];
  const away = awaited.find((seat) => presence(stage, seat).isAway && !presence(stage, seat).hasStandIn);
  const help = away === undefined ? [undoButton(stage)] : [seatButtons(stage, away), endButton(stage)];
  if (view.to_move === null) return [`Waiting for any reply…${away === undefined ? "" : ` ${table.seats[away].name} is away.`}`, help];
  const { name, bot } = table.seats[view.to_move];
  if (presence(stage, view.to_move).hasStandIn) return [`A bot is thinking for ${name}…`, help];
  return [bot ? `${name} is thinking…` : `Waiting for ${name}${away === undefined ? "" : ", who is away"}…`, help];
}

const cutOff = ({ closed }) => [closed ? "" : "Reconnecting…", []];
const stoodIn = (stage) => ["A bot is playing for you.", seatButtons(stage, stage.table.seat)];

function drawerFor(stage) {
  const { view } = stage;
  if (stage.replay) return replaying;
  if (stage.isLost) return cutOff;
  if (view.result) return over;
  if (stage.hasStandIn) return stoodIn;
  return view.is_paused ? pause : stage.choosing ? turn : waiting;
}

export function drawControls(bar, stage) {
  const draw = drawerFor(stage);
  const [status, buttons] = draw(stage, bar);
  const row = bar.querySelector(".buttons");
  const before = row.textContent;
  bar.classList.toggle("own-turn", draw === turn);
  fill(bar.querySelector(".status"), status);
  fill(bar.querySelector(".note"), stage.note && complaint(stage.note));
  if (buttons) fill(row, buttons);
  if (row.textContent !== before) holdTaps(bar);
}
