// The table's page: holds what the server last said, and draws all of it again on any change.

import { beatsOf } from "./beats.js";
import { Choosing } from "./choosing.js";
import { drawControls } from "./controls.js";
import { Deck } from "./deck.js";
import { button, byId, capitalised, el, fill, keepingFocus } from "./dom.js";
import { listenForDrags } from "./dragging.js";
import { drawFelt, fitFelt, nameTag, showHand } from "./felt.js";
import { listenForKeys } from "./keys.js";
import { Line } from "./line.js";
import { noteVisit, showInvitation } from "./links.js";
import { withMotion } from "./motion.js";
import { drawNotices } from "./notices.js";
import { fillSheets, showResult, showScores } from "./scores.js";
import { presence, redrawAffairs, showAffairs } from "./seats.js";
import { askFirst, closeSheet, complainInSheet, showCards, showRules } from "./sheets.js";
import { holdBounces, holdTaps, isUnsure } from "./taps.js";

const LONGEST_ACCOUNT = 1000;
const ADDRESS_BAR = 120;
/** In milliseconds at the normal pace: for one piece of a pause, and to see how a game ended. */
const [BEAT, LAST_LOOK] = [900, 1500];

const gameAt = (table, view = null) => ({ table, view, deck: new Deck(table.game), account: view?.account ?? [] });

class Stage {
  /** The table's latest game. */
  live = null;
  /** A finished game that is on show in its place. */
  #earlier = null;
  room = null;
  draft = null;
  replay = null;
  closed = null;
  isLost = false;
  note = "";
  /** The squared piles that the viewer has spread out. */
  opened = new Set();
  isByRank = false;
  isHintAsked = false;
  #choosing = null;
  /** What is still to be shown of the latest view, from the piece that is on show. */
  #beats = [];
  #timer = null;
  #size = [innerWidth, innerHeight];
  /** The deal for which the table's size was last worked out afresh. */
  #fittedTo = null;
  #isMoveSent = false;
  #lastMove = null;
  #hasAskedAgain = false;
  /** The moment at which Go on was pressed. */
  readyAt = null;
  /** The news from the room that has been read and put away. */
  dismissed = "";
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

  get #shown() {
    return this.#earlier ?? this.live;
  }

  get isEarlier() {
    return this.#earlier !== null;
  }

  get table() {
    return this.#shown?.table;
  }

  get view() {
    return this.#shown?.view;
  }

  get deck() {
    return this.#shown.deck;
  }

  get scene() {
    return this.replay ?? this.#beats[0] ?? this.view;
  }

  get hasStandIn() {
    return this.table.seat !== null && presence(this, this.table.seat).hasStandIn;
  }

  get choosing() {
    return this.isEarlier || this.isLost || !this.view || this.hasStandIn ? null : this.#choosing;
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
      case "earlier":
        this.#show(gameAt({ ...this.live.table, ...message.table, round: message.round }, message.view));
        return this.showResult();
      case "scores":
        return fillSheets(message.sheets);
      case "invite":
        return showInvitation(this.live.table.seats[message.seat].name, message.token);
      case "room":
        this.room = message;
        if (this.view) redrawAffairs(this);
        this.#awaitBeat();
        return this.#draw();
      case "draft":
        this.draft = message;
        return this.#draw();
      case "closed":
        [this.closed, this.isLost] = [message, true];
        return this.#draw();
      case "refused":
        // A fault has a notice of its own, unless it came of a question or of dealing again.
        this.note = message.is_fault && message.reason === this.room?.fault ? "" : message.reason;
        [this.#isMoveSent, this.#stepAsked, this.isHintAsked] = [false, null, false];
        if (!message.is_stale) complainInSheet(this.note);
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
    [this.isLost, this.#isMoveSent, this.#stepAsked, this.draft] = [true, false, null, null];
    if (this.view) redrawAffairs(this);
    this.#draw();
  }

  /** When someone else starts a new game, a player stays with the finished one until they are ready. */
  #sit(table) {
    const last = this.live;
    const isSame = last?.table.round === table.round;
    const isLooking = last?.view?.result && !this.#hasAskedAgain && (table.seat !== null || this.replay);
    this.#hasAskedAgain &&= isSame;
    [this.live, this.isLost, this.closed] = [gameAt(table, isSame ? last.view : null), false, null];
    noteVisit(table);
    if (isSame || this.isEarlier) return;
    if (isLooking) this.#earlier = last;
    else this.#show(null);
  }

  #show(earlier) {
    [this.#earlier, this.replay, this.#stepWanted] = [earlier, null, null];
    [this.note, this.#fittedTo, this.#beats] = ["", null, []];
    clearTimeout(this.#timer);
    closeSheet();
    fill(byId("name"), this.table.game.name);
    fill(
      byId("tools"),
      this.table.game.has_scores && button("Scores", () => showScores(this)),
      this.deck.listed.length > 0 && button("Cards", () => this.showCards(), { title: "C" }),
      button("Rules", () => showRules(this.table.game), { title: "R" }),
      button("Table", () => this.view && showAffairs(this)),
    );
    this.#tell(this.#shown.account, true);
    this.#draw();
  }

  #see(view) {
    const { live } = this;
    const last = live.view;
    live.view = view;
    live.account = view.account ?? [...live.account, ...view.news].slice(-LONGEST_ACCOUNT);
    [this.#choosing, this.#isMoveSent, this.isHintAsked] = [view.offers ? new Choosing(view.offers) : null, false, false];
    if (this.isEarlier) return this.#draw();
    // A whole account follows a refusal, whose reason should stay up.
    if (view.news) this.note = "";
    if (!this.replay) this.#tell(view.account ?? view.news, Boolean(view.account));
    this.#beats = view.news ? beatsOf(view, last, live.table.game.zones) : [];
    this.#drawBeat();
    if (this.choosing || view.said.length > 2) showHand(byId("felt"));
    if (this.choosing && last && last.at !== view.at) this.#holdTable();
    if (!view.result || last?.result) return;
    const wait = view.news ? LAST_LOOK * (this.room?.tempo ?? 0) : 0;
    this.#timer = setTimeout(() => this.replay || document.querySelector("dialog") || this.showResult(), wait);
  }

  /** Alone at a table, one may well mean to tap the stock again and again. */
  #holdTable() {
    const isRepeatable = ({ text, clicks }) => text === this.#lastMove && !clicks.length;
    const hold = this.table.seats.length === 1 && this.choosing.moves.some(isRepeatable) ? holdBounces : holdTaps;
    hold(document.querySelector("main"), true);
  }

  #drawBeat() {
    withMotion(byId("felt"), this.deck, this.#beats[0]?.flights ?? [], () => this.#draw());
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#awaitBeat();
  }

  /** Where pauses wait for a click, so do their pieces. */
  #awaitBeat() {
    if (this.#beats.length < 2 || this.#timer !== null) return;
    if (this.room?.is_automatic || this.table.seat === null) {
      this.#timer = setTimeout(() => this.#nextBeat(), BEAT * (this.room?.tempo ?? 0));
    }
  }

  #nextBeat() {
    this.#beats.shift();
    this.#drawBeat();
  }

  #seeStep(step) {
    this.#stepAsked = null;
    if (this.#stepWanted === null || step.round !== this.table.round) return;
    this.replay = step;
    this.#tell(step.account ?? step.news, Boolean(step.account));
    withMotion(byId("felt"), this.deck, step.account ? [] : step.flights, () => this.#draw());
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
    drawNotices(byId("notices"), this);
    if (!this.view) return;
    const { deals, name } = this.table.game;
    const deal = deals !== 1 && `Deal ${this.scene.deal}${deals ? ` of ${deals}` : ""}`;
    fill(byId("stage"), [deal, this.scene.phase].filter(Boolean).map(capitalised).join(" · "));
    keepingFocus(() => {
      drawFelt(byId("felt"), this);
      drawControls(byId("controls"), this);
    });
    // A long settlement shrinks the table only while it is up.
    const fitting = `${this.scene.deal} ${this.scene.said.length > 2}`;
    fitFelt(byId("felt"), this.#fittedTo !== fitting);
    this.#fittedTo = fitting;
    document.title = `${this.choosing ? "Your turn · " : ""}${name} · rulerun`;
    document.body.dataset.at = [this.view.at, ...this.#beats.slice(1).map(() => "…")].join("");
  }

  send(message) {
    return this.#line.send({ at: this.live?.view?.at, ...message });
  }

  tag(seat, isBrief) {
    return nameTag(this.table, seat, isBrief);
  }

  /** `tap` is the event, if the pick came of one. */
  pick(pick, tap) {
    const { choosing } = this;
    const isBusy = choosing || this.view.result || this.isLost || this.hasStandIn;
    this.note = isBusy ? "" : "It is not your turn.";
    const home = tap?.detail > 0 && choosing?.homeFor(pick);
    const doubted = !home && choosing?.toggle(pick);
    const move = home || choosing?.settled;
    if (doubted) this.send({ type: "why", clicks: doubted });
    else if (move && !(tap && isUnsure(tap))) return this.play(move);
    else if (home) choosing.toggle(pick);
    this.#draw();
  }

  play(move) {
    if (!this.#isMoveSent) this.#isMoveSent = this.send({ type: "move", move: move.text });
    this.#lastMove = move.text;
    this.choosing?.clear();
  }

  undo() {
    if (this.view.may_undo && !this.#isMoveSent) this.#isMoveSent = this.send({ type: "undo" });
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
    if (this.#beats.length > 1 && !toTheEnd) this.#nextBeat();
    else if (this.view.is_paused && this.table.seat !== null) {
      if (this.send({ type: "go on", to_the_end: toTheEnd })) this.readyAt = this.view.at;
      this.#draw();
    }
  }

  again() {
    closeSheet();
    if (this.isEarlier) return this.rejoin();
    if (this.replay) this.closeReplay();
    const deal = () => (this.#hasAskedAgain = this.send({ type: "again" }));
    const isShared = this.table.seats.filter(({ bot }) => !bot).length > 1;
    if (this.view.result || !isShared) deal();
    else askFirst("New game", "This game stops for everyone. Its replay and record stay.", deal);
  }

  rejoin() {
    this.#show(null);
  }

  dismiss(news) {
    this.dismissed = news;
    this.#draw();
  }

  dismissDraft() {
    this.draft = null;
    this.#draw();
  }

  showCards(names = this.deck.listed, title) {
    if (names.length) showCards(this.deck, names, title);
  }

  showResult() {
    showResult(this);
  }

  /** One step is asked for at a time, so that a dragged slider floods nothing. */
  replayTo(step) {
    closeSheet();
    this.#stepWanted = step;
    const asking = { type: "replay", round: this.table.round, step, whole: step !== this.replay?.step + 1 };
    if (this.#stepAsked === null && this.send(asking)) this.#stepAsked = step;
  }

  replayBy(steps) {
    this.replayTo(Math.max(0, Math.min(this.replay.steps - 1, this.#stepWanted + steps)));
  }

  closeReplay() {
    [this.replay, this.#stepWanted, this.#fittedTo] = [null, null, null];
    this.#tell(this.#shown.account, true);
    this.#draw();
  }
}

const stage = new Stage();
listenForKeys(stage);
listenForDrags(stage);
