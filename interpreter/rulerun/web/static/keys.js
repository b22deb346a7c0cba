// Play by keyboard. Everything is a button, so Tab, Enter and Space work too.

import { showRules } from "./sheets.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const TARGETS = "#felt [data-click][tabindex='0'], #controls button";

function moveFocus(by) {
  const targets = [...document.querySelectorAll(TARGETS)];
  const at = targets.indexOf(document.activeElement);
  const first = document.querySelector(".near .usable, #controls .primary") ?? targets[0];
  (at < 0 ? first : targets.at((at + by) % targets.length))?.focus();
}

export function listenForKeys(stage) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest?.("input, select, dialog, #account");
    if (!stage.view || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const by = STEPS[event.key];
    if (by) stage.replay ? stage.replayBy(by) : moveFocus(by);
    else if (key === "escape") stage.replay ? stage.closeReplay() : stage.clear();
    else if (key === "c") stage.showCards();
    else if (key === "h") stage.askHint();
    else if (key === "n") stage.goOn();
    else if (key === "s") stage.sort();
    else if (key === "u") stage.undo();
    else if (key === "r") showRules(stage.table.game);
    else return;
    event.preventDefault();
  });
}
