// The lobby: choose a game, its options and who sits where.

import { NO_SERVER, ask, takeHostKey } from "./api.js";
import { Deck } from "./deck.js";
import { button, byId, capitalised, el, fill, keepingFocus, select } from "./dom.js";
import { hueOf } from "./felt.js";
import { keepTables, showLinks } from "./links.js";
import { complaint } from "./notices.js";
import { drawTables } from "./resuming.js";
import { findingsList, openSheet, showRules } from "./sheets.js";

const HUMAN = "human";
const POLL = 700;

const form = { game: null, players: null, options: {}, seats: [], pace: "normal" };
let shelf = null;
let book = null;
/** The latest request for the form's settings. It gives whether the server takes them. */
let settling = Promise.resolve(false);
let isDealing = false;

const complain = (text) => fill(byId("complaint"), text ? complaint(text) : null);

/** Defaults and limits may depend on the players and on other options, so the server settles them. */
function settle() {
  const { game, players, options } = form;
  const isBroken = game === shelf.own?.key && shelf.own.findings.some((f) => f.severity === "error");
  const answer = isBroken ? Promise.resolve(null) : ask("/api/settings", { game, players, options });
  const conclude = (found, trouble) => {
    if (mine !== settling) return settling;
    book = found ?? book;
    complain(trouble);
    drawForm();
    return Boolean(found);
  };
  const mine = answer.then((found) => conclude(found, ""), (error) => conclude(null, error.message));
  return (settling = mine);
}

const seatCount = () => form.players ?? book.players;

function choose(game, players = null, options = {}) {
  Object.assign(form, { game, players, options: { ...options } });
  book = null;
  drawGames();
  drawForm();
  return settle();
}

function drawGames() {
  const wanted = byId("search").value.toLowerCase().split(/\s+/);
  const tile = ({ key, name, summary, players }) => {
    const onclick = () => choose(key).then(() => byId("setup").scrollIntoView({ block: "nearest" }));
    const attributes = { class: "game", "aria-pressed": String(key === form.game), "data-focus": key };
    const own = key === shelf.own?.key && "your file";
    return button(
      [
        el("b", {}, name ?? capitalised(key.replaceAll("_", " "))),
        el("small", {}, [players && `${players} player${players === "1" ? "" : "s"}`, own].filter(Boolean).join(" · ")),
        el("span", {}, summary ?? ""),
      ],
      onclick,
      attributes,
    );
  };
  const fits = (game) => wanted.every((word) => Object.values(game).join(" ").toLowerCase().includes(word));
  const tiles = shelf.games.filter(fits).flatMap((game, at, games) => [
    ...(game.family && game.family !== games[at - 1]?.family ? [el("h3", {}, game.family)] : []),
    tile(game),
  ]);
  keepingFocus(() => fill(byId("games"), tiles.length ? tiles : el("p", {}, "No game matches that.")));
}

function seatRow(seat) {
  const chosen = (form.seats[seat] ??= { kind: seat ? shelf.default_bot : HUMAN, name: "" });
  const usual = () => (seatCount() === 1 ? "Name" : usualName(chosen, seat));
  // A seat that is given a name is a person's, unless a bot has been chosen for it.
  const oninput = () => {
    chosen.name = name.value;
    if (!chosen.isChosen) kind.value = chosen.kind = name.value.trim() || !seat ? HUMAN : shelf.default_bot;
    name.placeholder = usual();
  };
  const name = el("input", {
    value: chosen.name,
    placeholder: usual(),
    maxlength: shelf.name_length,
    enterkeyhint: "next",
    "aria-label": `Name for seat ${seat}`,
    "data-focus": `name ${seat}`,
    oninput,
  });
  const onchange = () => {
    [chosen.kind, chosen.isChosen] = [kind.value, true];
    name.placeholder = usual();
  };
  const attributes = { "aria-label": `Who sits in seat ${seat}`, "data-focus": `kind ${seat}`, onchange };
  const label = (each) => (each === HUMAN ? "Person" : `${capitalised(each)} bot`);
  const kind = select([HUMAN, ...shelf.bots], chosen.kind, attributes, label);
  return el(
    "li",
    { vars: hueOf(seat) },
    el("span", { class: "avatar", "aria-hidden": "true" }, String(seat)),
    name,
    kind,
    book.teams > 0 && book.players === seatCount() && el("small", {}, `team ${seat % book.teams}`),
  );
}

const usualName = ({ kind }, seat) => `${kind === HUMAN ? "Seat" : "Bot"} ${seat}`;

const setting = (title, control, about) =>
  el("label", { class: "setting" }, el("b", {}, capitalised(title)), control, about && el("small", {}, about));

function optionRow({ name, title, about, values }) {
  const oninput = (event) => (form.options[name] = event.target.value);
  const attributes = { name, "data-focus": `option ${name}`, oninput, onchange: () => settle() };
  const control = values.length
    ? select(values, null, attributes, (each) => ({ true: "yes", false: "no" })[each] ?? each)
    : el("input", { ...attributes, type: "number", required: true });
  return setting(title, control, about);
}

function sample({ suits, cards, written }) {
  const deck = new Deck({ suits, cards, written });
  const places = new Set([1, 2, 3, 4].map((part) => Math.ceil((part * cards.length) / 4) - 5 + part));
  const shown = [...places].map((at) => cards[at]).filter(Boolean);
  return el("div", { class: "sample", "aria-hidden": "true" }, shown.map(([name]) => deck.picture(name)));
}

/** Draws a part again only if it differs, since that would swallow a click that has begun in it. */
function redraw(id, from, content) {
  const [part, key] = [byId(id), JSON.stringify(from)];
  if (part.dataset.from !== key) keepingFocus(() => fill(part, content()));
  part.dataset.from = key;
}

function heading() {
  const rules = button("Rules", async () => ((await settling) ? showRules(book) : openSheet("Rules", byId("complaint").textContent)));
  return el("header", {}, el("div", {}, el("h2", {}, book.name), el("p", {}, book.summary), rules), sample(book));
}

function counter() {
  const onchange = (event) => {
    form.players = Number(event.target.value);
    drawForm();
    settle();
  };
  return setting("players", select(book.player_counts, seatCount(), { "data-focus": "players", onchange }));
}

function optionRows() {
  const pace = select(shelf.paces, form.pace, { onchange: (event) => (form.pace = event.target.value) }, capitalised);
  return [book.options.map(optionRow), setting("pace", pace, "How long bots take, and how long pauses last.")];
}

function drawForm() {
  const findings = form.game === shelf.own?.key ? shelf.own.findings : [];
  fill(byId("findings"), findingsList(findings));
  byId("start").disabled = !book;
  const from = (part) => book && [form.game, shelf.own?.edition, part()];
  const title = shelf.games.find(({ key }) => key === form.game)?.name ?? form.game;
  redraw("heading", from(() => book.summary) ?? title, () => (book ? heading() : el("h2", {}, title)));
  redraw("counter", from(() => book.player_counts), () => book && counter());
  redraw("seating", from(() => [seatCount(), book.players, book.teams]), () => book && Array.from({ length: seatCount() }, (_, seat) => seatRow(seat)));
  redraw("options", from(() => book.options.map(({ name, values }) => [name, values])), () => book && optionRows());
  for (const { name, value, takes } of book?.options ?? []) {
    const control = byId("options").querySelector(`[name="${CSS.escape(name)}"]`);
    const shown = form.options[name] ?? value;
    if (control.value !== shown) control.value = shown;
    control.title = takes;
  }
}

/** Deals only what the server has said that it takes, which is what the form shows. */
async function deal() {
  if (!(await settle())) return;
  const { game, options, pace } = form;
  const seats = form.seats.slice(0, seatCount());
  const names = seats.map((seat, at) => seat.name.trim().replace(/\s+/g, " ") || usualName(seat, at));
  const twice = names.find((name, at) => names.slice(0, at).some((other) => other.toLowerCase() === name.toLowerCase()));
  if (twice) return complain(`Two seats are called ${twice}. Give each a name of its own.`);
  const table = { ...(await ask("/api/tables", { game, options, pace, seats })), made: Date.now() };
  const tokens = table.seats.map((seat) => seat.token).filter(Boolean);
  if (keepTables([table]) && tokens.length < 2) return location.assign(`/t/${tokens[0] ?? table.onlooker}`);
  drawTables(byId("kept"));
  await showLinks(table);
}

async function start(event) {
  event.preventDefault();
  if (isDealing) return;
  isDealing = true;
  await deal().catch((error) => complain(error.message));
  isDealing = false;
}

/** Enter in a field goes on to the next one, and only the button deals. */
function nextField(event) {
  if (event.key !== "Enter" || !event.target.matches("input, select") || event.isComposing) return;
  event.preventDefault();
  const fields = [...byId("setup").querySelectorAll("input, #start")];
  fields.find((field) => event.target.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
}

/** Goes on for as long as an author's file may change. */
async function poll() {
  const last = shelf;
  try {
    shelf = await ask("/api/games");
    if (byId("complaint").textContent === NO_SERVER) complain("");
    const { first, games, own } = shelf;
    if (!last) choose(first?.key ?? games[0].key, first?.players, first?.options);
    else if (own?.edition !== last.own?.edition && form.game === own?.key) {
      // A choice that the new rules do not take is given up, rather than left with no way to mend it.
      await choose(form.game, form.players, form.options);
      if (!book && !own.findings.some((each) => each.severity === "error")) choose(form.game);
    }
    if (JSON.stringify(games) !== JSON.stringify(last?.games)) drawGames();
    if (!own) return;
  } catch (error) {
    complain(error.message);
  }
  setTimeout(poll, POLL);
}

async function arrive() {
  const isHost = await takeHostKey().catch(() => null);
  const site = await ask("/api/site").catch(() => ({ may_start: true }));
  if (isHost) keepTables((await ask("/api/tables")).tables);
  const stale = isHost === false && "That is not the host's link that this server prints. ";
  const closed = !site.may_start && "Only the host can start a table here. Ask them for a link.";
  fill(byId("welcome"), stale, closed).hidden = !stale && !closed;
  byId("choice").hidden = byId("setup").hidden = !site.may_start;
  drawTables(byId("kept"));
  if (site.may_start) poll();
}

byId("search").addEventListener("input", () => shelf && drawGames());
byId("setup").addEventListener("submit", start);
byId("setup").addEventListener("keydown", nextField);
// The host's link may be opened over a lobby that is already up.
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", (event) => event.persisted && drawTables(byId("kept")));
document.addEventListener("visibilitychange", () => document.hidden || drawTables(byId("kept")));
arrive();
