// @ts-check
// The type of the table's page, as table.js lends it to the files that draw its parts.

/** @import { Asked, Closed, Draft, Offer, Kind, Room, Table, View } from "./messages.js" */

/**
 * @typedef {{click: string, twin: number}} Pick A click, and which of any twins was clicked.
 * @typedef {object} Choosing The move that is being put together.
 * @property {Kind[]} kinds
 * @property {Offer[]} candidates
 * @property {(kind: string, key: string) => boolean} wants
 * @property {(pick: Pick) => unknown} toggle
 */

/**
 * @typedef {object} Page
 * @property {Table} table The game on show, which may be an earlier one.
 * @property {View} view Likewise.
 * @property {{table: Table, view: View}} live The table's latest game.
 * @property {boolean} isEarlier
 * @property {import("./deck.js").Deck} deck
 * @property {Choosing | null} choosing
 * @property {Room | null} room
 * @property {Draft | null} draft
 * @property {Closed | null} closed
 * @property {boolean} isLost
 * @property {(message: Asked) => boolean} send False if the line is down.
 * @property {(pick: Pick) => void} pick
 * @property {(move: Offer) => void} play
 * @property {() => void} clear
 * @property {() => void} again
 * @property {string} dismissed
 * @property {(news: string) => void} dismiss
 * @property {() => void} dismissDraft
 * @property {() => void} rejoin
 * @property {(step: number) => void} replayTo
 */

export {};
