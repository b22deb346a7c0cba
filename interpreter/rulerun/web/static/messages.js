// @ts-check
// The types of all that goes over a table's socket. There is no code here.

/**
 * @typedef {number | null} Viewer A seat, or null for an onlooker.
 * @typedef {string | null} CardName Null for a card that is not seen.
 * @typedef {(string | {card: CardName})[]} Words Text with cards in it.
 * @typedef {{kind: "heading" | "said" | "plain", words: Words}} Line Of the account.
 * @typedef {{severity: "error" | "warning", text: string}} Finding
 */

/**
 * @typedef {object} Zone
 * @property {string} name
 * @property {string} title
 * @property {"player" | "team" | ""} per
 * @property {"pile" | "fan" | "row" | "pairs" | "cascade"} look
 * @property {boolean} ordered
 * @property {boolean} is_hidden Nobody sees it.
 * @property {boolean} is_stock The pack is gathered there.
 * @property {boolean} is_spare Only the deal touches it.
 * @property {boolean} is_numbered Its cards are chosen by position.
 * @property {number} [rows]
 * @property {number} [columns]
 */

/**
 * What does not change in a game. The lobby's `/api/settings` has the rule book's part of it.
 * @typedef {object} Game
 * @property {string} name
 * @property {string[]} about
 * @property {{title: string, entries: {label: string, text: string}[]}[]} sections
 * @property {{name: string, symbol: string, colour: string}[]} suits
 * @property {[name: string, rank: string, suit: string | null][]} cards
 * @property {Record<string, {facts: string[], text: string, kind: string}>} written
 * @property {Zone[]} zones
 * @property {number} teams 0 if there are no partners.
 * @property {number | null} deals Null if the match has a goal.
 * @property {boolean} has_scores
 * @property {boolean} has_choices
 * @property {boolean} highest_wins
 */

/**
 * @typedef {object} Pile
 * @property {string} key `ZONE:OWNER:SLOT`, of which the last two may be blank.
 * @property {CardName[]} cards From the bottom up.
 * @property {Viewer[]} [laid_by] For each card.
 * @property {Words[][]} [marks] For each card.
 * @property {string[]} [fresh] The cards that have come since its owner last moved.
 */

/**
 * @typedef {object} Value
 * @property {string} title
 * @property {"player" | "team" | ""} per
 * @property {number | null} owner
 * @property {Words} words
 * @property {boolean} is_scored It is a public number that lasts the match.
 * @property {boolean} is_suit
 * @property {string} [suit]
 */

/**
 * The table at one stop.
 * @typedef {object} Scene
 * @property {Pile[]} piles
 * @property {Value[]} values
 * @property {number} dealer
 * @property {number} deal
 * @property {Words[]} said
 * @property {Record<number, Words>} calls Each seat's last move, where the cards do not show it.
 * @property {[from: string, to: string, cards: CardName[]][]} flights Since the stop before.
 * @property {number[]} beats For each thing said since then, how many flights came before it.
 */

/**
 * A click is a slot's key, `KEY|CARD`, or `KEY#POSITION`.
 * @typedef {object} Offer
 * @property {string} text What to send, to make the move.
 * @property {string} name
 * @property {string[]} clicks
 * @property {OfferWord[]} words What it names that is not there to be clicked.
 * @property {boolean} [is_counted] It stands for many, which are among the counted offers.
 * @typedef {string | {card: string} | {suit: string} | {seat: number}} OfferWord
 * @typedef {Offer & {least: string, most: string, around: [string, string], pool?: string[]}} Counted
 */

/**
 * @typedef {object} Need One choice that is made by clicking.
 * @property {string} title
 * @property {"card" | "slot" | "position"} kind
 * @property {string[]} piles Where it may be.
 * @property {string | null} source The pile, or row of slots, in which all on offer lie, if one does.
 * @property {boolean} several
 */

/**
 * @typedef {object} Kind All the moves of one name.
 * @property {string} name
 * @property {string} title
 * @property {Need[]} needs
 * @property {string[]} asks The titles of its other choices.
 * @property {string | null} to The zone to which it first moves cards.
 * @property {boolean} sends_home
 * @property {boolean} gives_up
 */

/**
 * Numbers that may need more than 53 bits come as text.
 * @typedef {{verdict: string, scored: string, scores: string[], winners: number[], settlement: Words[]}} Result
 * @typedef {{title: string, deals: number[], columns: {head: string, totals: string[]}[]}} ScoreSheet
 */

/**
 * @typedef {object} Moment
 * @property {string} at Names it. A request that names another is stale.
 * @property {Viewer} to_move Null also while seats are asked out of turn.
 * @property {boolean} is_paused
 * @property {string} [phase]
 * @property {Line[]} [account] All of it, or else `news` has what is new.
 * @property {Line[]} [news]
 * @property {{kinds: Kind[], moves: Offer[], counted: Counted[], draws: Record<string, string>}} [offers]
 * @property {boolean} [may_undo] Only against bots.
 * @property {Result} [result]
 * @typedef {Scene & Moment} View
 */

/**
 * @typedef {{seat: Viewer, seats: {name: string, bot: string | null}[], game: Game}} Introduction
 * @typedef {Introduction & {round: number, paces: string[], name_length: number}} Table
 * @typedef {Scene & {round: number, step: number, steps: number, news: Line[], account?: Line[]}} Step
 * @typedef {{findings: Finding[], is_newer: boolean}} Draft
 * @typedef {{reason: string, elsewhere?: string}} Closed
 */

/**
 * @typedef {object} Room
 * @property {number[]} present
 * @property {number[]} stand_ins People's seats that a bot is playing.
 * @property {number[]} invited Seats that have been offered to someone else.
 * @property {string} pace
 * @property {number} tempo How long things take at that pace, against the normal.
 * @property {boolean} is_automatic
 * @property {string | null} fault
 * @property {string[]} troubles
 */

/**
 * From the server. `beat` comes only to a socket opened with `?beats`.
 * @typedef {(
 *   | {type: "table"} & Table
 *   | {type: "view"} & View
 *   | {type: "room"} & Room
 *   | {type: "draft"} & Draft
 *   | {type: "closed"} & Closed
 *   | {type: "beat"}
 *   | {type: "refused", reason: string, is_stale: boolean, is_fault: boolean}
 *   | {type: "why", at: string, clicks: string[], reason: string}
 *   | {type: "hint", at: string, move: string, offer: Offer, reasons: string, worths: {move: string, worth: number}[]}
 *   | {type: "invite", seat: number, token: string}
 *   | {type: "replay"} & Step
 *   | {type: "scores", round: number, sheets: ScoreSheet[]}
 *   | {type: "earlier", round: number, table: Introduction, view: View}
 * )} Told
 */

/**
 * From a page, which adds the `at` of its view to each. Onlookers may send the last three.
 * @typedef {(
 *   | {type: "move", move: string}
 *   | {type: "undo"}
 *   | {type: "why", clicks: string[]}
 *   | {type: "hint"}
 *   | {type: "go on", to_the_end?: boolean}
 *   | {type: "auto", on: boolean}
 *   | {type: "pace", pace: string}
 *   | {type: "stand in", seat: number, on: boolean}
 *   | {type: "invite", seat: number, name?: string}
 *   | {type: "end"}
 *   | {type: "again"}
 *   | {type: "replay", step: number, whole?: boolean, round?: number}
 *   | {type: "scores", round?: number}
 *   | {type: "earlier", round: number}
 * )} Asked
 */

export {};
