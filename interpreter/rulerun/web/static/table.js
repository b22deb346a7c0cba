// The table's page: holds what the server last said, and draws all of it again on any change.

import { Choosing } from "./choosing.js";
import { drawControls } from "./controls.js";
import { Deck } from "./deck.js";
import { button, byId, capitalised, el, fill, keepingFocus, select } from "./dom.js";
import { drawFelt, fitFelt, nameTag, showHand } from "./felt.js";
import { keptTables } from "./kept.js";
import { listenForKeys } from "./keys.js";
import { Line } from "./line.js";
import { withMotion } from "./motion.js";
import { closeSheet, findingsList, showCards, showLinks, showResult, showRules } from "./sheets.js";

const LONGEST_ACCOUNT = 1000;
const ADDRESS_BAR = 120;

class Stage {
  table = null;
  view = null;
  room = null;
  draft = null;
  replay = null;
  choosing = null;
  note = "";
  trouble = "";
  /** The squared piles that the viewer has spread out. */
  opened = new Set();
  isByRank = false;
  isHintAsked = false;
  #size = [innerWidth, innerHeight];
  /** The deal for which the table's size was last worked out afresh. */
  #fittedTo = null;
  #account = [];
  #isMoveSent = false;
  #stepAsked = null;
  #stepWanted = null;
  #line = new Line((message) => this.#hear(message), () => this.#lose());

  constructor() {
    addEventListener("resize", () => {
      // A phone's address bar comes and goes as the page is scrolled.
      if (innerWidth === this.#size[0] && Math.abs(innerHeight - this.#size[1]) < ADDRESS_BAR) return;
      [this.#size, this.#fittedTo] = [[innerWidth, innerHeight], null];
      this.#draw();
    });
    new ResizeObserver(() => this.#tell([], false, true)).observe(byId("account"));
  }

  get scene() {
    return this.replay ?? this.view;
  }

  #hear(message) {
    const isCurrent = message.at === this.view?.at && this.choosing;
    switch (message.type) {
      case "table":
        return this.#sit(message);
      case "view":
        return this.#see(message);
      case "replay":
        return this.#seeStep(message);
      case "room":
        this.room = message;
        byId("pace").querySelector("select").value = message.pace;
        this.#drawNotices();
        return this.#draw();
      case "draft":
        this.draft = message;
        return this.#drawNotices();
      case "closed":
        this.trouble = message.reason;
        return this.#drawNotices();
      case "refused":
        [this.#isMoveSent, this.#stepAsked, this.note] = [false, null, message.reason];
        this.isHintAsked = false;
        return this.#draw();
      case "why":
        if (isCurrent) this.note = message.reason;
        return this.#draw();
      case "hint":
        if (!isCurrent) return;
        this.choosing.clear();
        this.choosing.hint = this.choosing.moves.find((move) => move.text === message.move) ?? message.offer;
        this.choosing.reasons = message.reasons;
        [this.note, this.isHintAsked] = ["", false];
        this.#draw();
        byId("controls").querySelector(".hinted")?.focus();
    }
  }

  #lose() {
    this.trouble = "The connection is lost. Every move is saved; trying again…";
    [this.#isMoveSent, this.#stepAsked] = [false, null];
    this.#drawNotices();
  }

  #sit(table) {
    [this.table, this.deck] = [table, new Deck(table.game)];
    [this.view, this.replay, this.draft, this.#stepWanted] = [null, null, null, null];
    [this.trouble, this.note, this.#fittedTo] = ["", "", null];
    closeSheet();
    fill(byId("name"), table.game.name);
    const links = keptTables().find(({ id }) => location.pathname.startsWith(`/t/${id}-`));
    const onchange = (event) => this.send({ type: "pace", pace: event.target.value });
    const pace = { "aria-label": "Pace", title: "Pace", disabled: table.seat === null, onchange };
    fill(byId("pace"), select(table.paces, this.room?.pace, pace, capitalised));
    fill(
      byId("tools"),
      links && button("Invite", () => showLinks(links)),
      this.deck.listed.length > 0 && button("Cards", () => this.showCards(), { title: "C" }),
      button("Rules", () => showRules(table.game), { title: "R" }),
    );
    this.#drawNotices();
  }

  #see(view) {
    const hasEnded = view.result && !this.view?.result;
    // A whole account follows a refusal, whose reason should stay up.
    if (view.news) this.note = "";
    [this.view, this.#isMoveSent, this.isHintAsked] = [view, false, false];
    this.choosing = view.offers ? new Choosing(view.offers) : null;
    this.#account = view.account ?? [...this.#account, ...view.news].slice(-LONGEST_ACCOUNT);
    if (!this.replay) this.#tell(view.account ?? view.news, Boolean(view.account));
    if (view.news) withMotion(byId("felt"), this.deck, view.flights, () => this.#draw());
    else this.#draw();
    if (this.choosing) showHand(byId("felt"));
    document.title = `${this.choosing ? "Your turn · " : ""}${this.table.game.name} · rulerun`;
    if (hasEnded) this.showResult();
  }

  #seeStep(step) {
    this.#stepAsked = null;
    if (this.#stepWanted === null) return;
    const isNext = step.step === this.replay?.step + 1;
    this.replay = step;
    this.#tell(step.news, !isNext);
    withMotion(byId("felt"), this.deck, isNext ? step.flights : [], () => this.#draw());
    if (this.#stepWanted !== step.step) this.replayTo(Math.min(this.#stepWanted, step.steps - 1));
  }

  #tell(lines, afresh, toTheEnd = afresh) {
    const list = byId("account");
    const isAtEnd = toTheEnd || list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    if (afresh) fill(list);
    list.append(...lines.map(({ kind, words }) => el("p", { class: `line-${kind}` }, this.deck.words(words))));
    while (list.children.length > LONGEST_ACCOUNT) list.firstChild.remove();
    if (isAtEnd) list.scrollTop = list.scrollHeight;
  }

  #draw() {
    if (!this.view) return;
    const { deals } = this.table.game;
    const deal = deals !== 1 && `Deal ${this.scene.deal}${deals ? ` of ${deals}` : ""}`;
    fill(byId("stage"), [deal, this.scene.phase].filter(Boolean).map(capitalised).join(" · "));
    keepingFocus(() => {
      drawFelt(byId("felt"), this);
      drawControls(byId("controls"), this);
    });
    fitFelt(byId("felt"), this.#fittedTo !== this.scene.deal);
    this.#fittedTo = this.scene.deal;
    document.body.dataset.at = this.view.at;
  }

  #drawNotices() {
    const { trouble, draft, room } = this;
    const isPlayer = this.table && this.table.seat !== null;
    const again = (label) => isPlayer && button(label, () => this.again(), { class: "button primary" });
    const notice = (kind, ...content) => el("div", { class: ["notice", kind] }, content);
    const hasErrors = draft?.findings.some((each) => each.severity === "error");
    const heading = hasErrors
      ? "The saved rules have mistakes. This game goes on under the old ones."
      : draft?.is_newer ? "The rules have changed." : "The rules have warnings.";
    fill(
      byId("notices"),
      trouble !== "" && notice("error", el("p", {}, trouble)),
      room?.troubles.length > 0 && notice(false, el("p", {}, room.troubles.join(" "))),
      room?.fault && notice("error", again("New game"), findingsList([{ severity: "error", text: room.fault }])),
      (draft?.is_newer || draft?.findings.length > 0) &&
        notice(
          hasErrors && "error",
          el("p", {}, heading),
          draft.is_newer && again("New game under the new rules"),
          !hasErrors && button("Not now", () => this.#hear({ ...draft, is_newer: false, findings: [] })),
          findingsList(draft.findings),
        ),
    );
  }

  send(message) {
    return this.#line.send({ at: this.view?.at, ...message });
  }

  tag(seat, isBrief) {
    return nameTag(this.table, seat, isBrief);
  }

  pick(pick) {
    const { choosing } = this;
    this.note = choosing || this.view.result ? "" : "It is not your turn.";
    const doubted = choosing?.toggle(pick);
    if (doubted) this.send({ type: "why", clicks: doubted });
    else if (choosing?.settled) return this.play(choosing.settled);
    this.#draw();
  }

  play(move) {
    if (!this.#isMoveSent) this.#isMoveSent = this.send({ type: "move", move: move.text });
    this.choosing.clear();
  }

  begin(begun) {
    this.choosing.begun = begun;
    this.#draw();
  }

  clear() {
    this.choosing?.clear();
    this.note = "";
    this.#draw();
  }

  open(key) {
    if (!this.opened.delete(key)) this.opened.add(key);
    this.#draw();
  }

  sort() {
    this.isByRank = !this.isByRank;
    this.#draw();
  }

  askHint() {
    if (!this.choosing || this.isHintAsked) return;
    this.isHintAsked = this.send({ type: "hint" });
    this.#draw();
  }

  goOn(toTheEnd = false) {
    if (this.view.is_paused && this.table.seat !== null) this.send({ type: "go on", to_the_end: toTheEnd });
  }

  again() {
    document.querySelector("dialog")?.close();
    this.send({ type: "again" });
  }

  showCards(names = this.deck.listed) {
    if (names.length) showCards(this.deck, names);
  }

  showResult() {
    showResult(this);
  }

  /** One step is asked for at a time, so that a dragged slider floods nothing. */
  replayTo(step) {
    document.querySelector("dialog")?.close();
    this.#stepWanted = step;
    if (this.#stepAsked === null && this.send({ type: "replay", step })) this.#stepAsked = step;
  }

  replayBy(steps) {
    this.replayTo(Math.max(0, Math.min(this.replay.steps - 1, this.#stepWanted + steps)));
  }

  closeReplay() {
    [this.replay, this.#stepWanted, this.#fittedTo] = [null, null, null];
    this.#tell(this.#account, true);
    this.#draw();
  }
}

listenForKeys(new Stage());
