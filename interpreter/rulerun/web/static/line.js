// The WebSocket to a table. It comes back by itself, and each time the server sends all afresh.

const [FIRST_WAIT, LONGEST_WAIT] = [250, 3000];
/** Three of the server's beats. A line that drops silently would otherwise seem open for minutes. */
const LONGEST_SILENCE = 6500;

export class Line {
  #socket;
  #wait = FIRST_WAIT;
  #isRefused = false;
  #watch;

  constructor(onMessage, onLost) {
    [this.onMessage, this.onLost] = [onMessage, onLost];
    this.#open();
  }

  #open() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket?beats`);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#wait = FIRST_WAIT;
      this.#isRefused = message.type === "closed";
      this.#listen();
      this.onMessage(message);
    };
    this.#socket.onclose = () => this.#lose();
    this.#listen();
  }

  #listen() {
    clearTimeout(this.#watch);
    this.#watch = setTimeout(() => this.#lose(), LONGEST_SILENCE);
  }

  #lose() {
    clearTimeout(this.#watch);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    if (this.#isRefused) return;
    this.onLost();
    setTimeout(() => this.#open(), this.#wait);
    this.#wait = Math.min(LONGEST_WAIT, 2 * this.#wait);
  }

  /** Nothing is queued while the line is down: by the time it is back, the table may have moved. */
  send(message) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }
}
