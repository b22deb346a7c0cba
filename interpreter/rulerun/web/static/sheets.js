// What opens over a page: the rules, cards and questions; and an author's findings.

import { button, capitalised, el } from "./dom.js";
import { holdTaps } from "./taps.js";

export function closeSheet() {
  const sheet = document.querySelector("dialog");
  if (!sheet) return;
  sheet.close();
  sheet.remove();
  holdTaps(document.querySelector("main"));
}

export function openSheet(title, content, buttons = []) {
  closeSheet();
  const sheet = el(
    "dialog",
    {
      "aria-label": title,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && closeSheet(),
    },
    el(
      "div",
      { class: "sheet", tabindex: -1, autofocus: true },
      el("h2", {}, title),
      content,
      el("div", { class: "buttons" }, button("Close", closeSheet), buttons),
    ),
  );
  document.body.append(sheet);
  sheet.showModal();
  holdTaps(sheet);
  return sheet;
}

/** The note under the table cannot be read through a sheet. */
export function complainInSheet(text) {
  document.querySelector("dialog .complaint")?.remove();
  document.querySelector("dialog h2")?.after(el("p", { class: "complaint", role: "alert" }, text));
}

export function showRules({ name, about, sections }) {
  const entry = ({ label, text }) => el("li", {}, label && el("b", {}, `${capitalised(label)}. `), text);
  openSheet(name, [
    about.map((paragraph) => el("p", {}, paragraph)),
    sections.map(({ title, entries }) => [el("h3", {}, title), el("ul", {}, entries.map(entry))]),
  ]);
}

export function showCards(deck, names, title = names.length === 1 ? names[0] : "The cards") {
  const kind = ["gallery", !names.some((name) => deck.isListed(name)) && "pack"];
  openSheet(title, el("div", { class: kind }, names.map((name) => deck.picture(name))));
}

export function askFirst(title, warning, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  openSheet(`${title}?`, el("p", {}, warning), [button(title, agree, { class: "button primary" })]);
}

export const findingsList = (findings) =>
  findings.map(({ severity, text }) => {
    // A message may wrap, but an excerpt must stay in line with its carets.
    const lines = text.split("\n").map((line) => (/^ *\d* \|/.test(line) ? `${line}\n` : el("b", {}, `${line}\n`)));
    return el("pre", { class: ["finding", severity] }, lines);
  });
