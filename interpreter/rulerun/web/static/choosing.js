// A move being put together by clicks. It knows only the legal moves that the server offered.
//
// A pick is a click (see offers.py) and which of any twins was clicked.

const FEW = 3;

function includesAll(clicks, wanted) {
  const left = [...clicks];
  return wanted.every((click) => {
    const at = left.indexOf(click);
    return at >= 0 && left.splice(at, 1);
  });
}

/** What is left of `clicks` once each of `taken` is struck out. */
function without(clicks, taken) {
  const left = [...clicks];
  for (const click of taken) if (left.includes(click)) left.splice(left.indexOf(click), 1);
  return left;
}

/**
 * Stands in for the groups that the server only counted: the one that these clicks make, if they
 * make one, and examples of those that they could grow into.
 */
function groupsFrom(offer, clicks) {
  const [least, most] = [Number(offer.least), Number(offer.most)];
  const picked = without(clicks, offer.clicks);
  if (!includesAll(offer.pool, picked) || picked.length > most) return [];
  const rest = without(offer.pool, picked);
  const move = (group, isExample) => {
    const cards = group.map((click) => click.slice(click.indexOf("|") + 1));
    const text = [offer.around[0], ...cards, offer.around[1]].join(" ");
    return { ...offer, text, clicks: [...offer.clicks, ...group], isExample };
  };
  const grown = (click, size) => move([...picked, click, ...without(rest, [click])].slice(0, size), true);
  const next = picked.length < most ? [...new Set(rest)] : [];
  return [
    ...(picked.length >= least ? [move(picked, false)] : []),
    ...next.map((click) => grown(click, Math.max(least, picked.length + 1))),
    ...next.slice(0, 1).map((click) => grown(click, most)),
  ];
}

export class Choosing {
  picks = [];
  /** The first few words of a move that has too many forms for a button each. */
  begun = null;
  hint = null;
  reasons = "";

  /** What has been typed or slid so far, by the offer of an amount. */
  entered = new Map();

  constructor({ kinds, moves: listed, counted, draws }) {
    const moves = [...listed.filter((move) => !move.is_counted), ...counted.filter((offer) => !offer.pool)];
    this.groups = counted.filter((offer) => offer.pool);
    this.draws = new Map(Object.entries(draws).map(([key, text]) => [key, moves.find((move) => move.text === text)]));
    [this.kinds, this.moves] = [kinds, moves];
    this.needs = kinds.flatMap((kind) => kind.needs);
    this.takesSeveral = this.needs.some((need) => need.several);
    this.offered = new Set([...moves, ...this.groups].flatMap((move) => [...move.clicks, ...(move.pool ?? [])]));
    this.#choose([]);
  }

  #choose(picks) {
    [this.picks, this.begun] = [picks, null];
    this.clicks = picks.map((pick) => pick.click);
    const grown = this.groups.flatMap((offer) => groupsFrom(offer, this.clicks));
    this.candidates = [...this.moves, ...grown].filter((move) => includesAll(move.clicks, this.clicks));
    this.usable = new Set(this.candidates.flatMap((move) => move.clicks));
  }

  wants(kind, key) {
    return this.needs.some((need) => need.kind === kind && need.piles.includes(key));
  }

  isPicked({ click, twin }) {
    return this.picks.some((pick) => pick.click === click && pick.twin === twin);
  }

  clear() {
    this.#choose([]);
  }

  /** Picks or unpicks. Returns the clicks to ask the server about, if they are part of no move. */
  toggle(pick) {
    const before = this.picks;
    if (this.isPicked(pick)) {
      this.#choose(before.filter((each) => each.click !== pick.click || each.twin !== pick.twin));
      return this.candidates.length ? null : this.clicks;
    }
    this.#choose([...before, pick]);
    if (this.candidates.length) return null;
    const tried = this.clicks;
    const [key] = pick.click.split("|");
    // A card stands for the slot that it lies in, where that is what the move still needs.
    if (before.length && key !== pick.click) {
      this.#choose([...before, { click: key, twin: 0 }]);
      if (this.candidates.length) return null;
      this.#choose([...before, pick]);
    }
    // In a group, a wrong card stays picked, so that the player can see the group and mend it.
    const isGroup = (need) => need.several && (!need.piles.length || need.piles.includes(key));
    if (this.needs.some(isGroup)) return tried;
    // A second card from the same place is a change of mind.
    const kept = before.filter((each) => zoneOf(each.click) !== zoneOf(pick.click));
    if (kept.length < before.length) {
      this.#choose([...kept, pick]);
      if (this.candidates.length) return null;
    }
    const asked = this.clicks;
    this.#choose(before);
    return asked;
  }

  /** The move to make at once: no other could be meant, and no more could be picked. */
  get settled() {
    const [move, other] = this.candidates;
    const count = this.picks.length;
    const couldGoOn = this.takesSeveral || this.kinds.some((kind) => kind.needs.length > count);
    return move && !other && !couldGoOn && move.clicks.length === count && count && !move.around ? move : null;
  }

  /** The moves that get a button. */
  get ready() {
    const whole = this.candidates.filter((move) => !move.isExample);
    if (this.picks.length && this.candidates.length <= FEW) return whole;
    return whole.filter((move) => move.clicks.length === this.picks.length);
  }

  /** The move that takes this card to its suit's pile, if it is the first to be picked. */
  homeFor({ click }) {
    const isHoming = (move) => this.kinds.some((kind) => kind.name === move.name && kind.sends_home);
    return this.picks.length ? null : this.moves.find((move) => move.clicks[0] === click && isHoming(move));
  }
}

const zoneOf = (click) => click.split(":")[0];
