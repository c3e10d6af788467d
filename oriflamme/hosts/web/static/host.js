
// What the shared scripts need to know of this host, and the line to Python.

const SITE = JSON.parse(document.getElementById("site").textContent);
const PARTS = { page: ".site-page", lesson: ".site-lesson", pane: ".site-pane", cell: ".site-cell", widget: ".site-widget", prose: ".site-prose" };

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** The one Python of this tab. `tell` hears everything that it says but for the messages to cells. */
class Python {
  channels = new Map();
  isReady = false;
  isStopped = false;
  ready = new Promise((resolve) => (this.resolve = resolve));

  constructor(tell) {
    this.tell = tell;
  }

  start() {
    if (this.worker || this.isStopped) return;
    try {
      this.worker = new Worker(`${SITE.folder}/worker.js`, { type: "module" });
      this.worker.onmessage = ({ data }) => this.receive(data);
      this.worker.onerror = ({ message }) => this.receive({ stopped: message ?? "The worker did not load" });
    } catch (error) {
      this.receive({ stopped: String(error) });
    }
  }

  receive(news) {
    if (news.ready) (this.isReady = true), this.resolve();
    if (news.stopped) {
      this.isStopped = true;
      console.error(news.stopped);
      for (const channel of this.channels.values()) channel.onTrouble("stopped");
    }
    for (const message of news.messages ?? []) this.channels.get(`${message.page} ${message.cell}`).receive(message);
    this.tell(news);
  }
}

/** One cell's line to Python, as a `Link` uses it. What is sent before the cell has run waits for that. */
class Channel {
  held = [];
  onMessage = () => {};
  onTrouble = () => {};

  constructor(python, place) {
    Object.assign(this, { python, place });
    python.channels.set(`${place.page} ${place.cell}`, this);
  }

  /** The promise is kept once the cell has run. */
  run(order) {
    const { held } = this;
    this.held = null;
    this.send({ ...order, id: "run" });
    for (const [message, buffers] of held) this.send(message, buffers);
    return new Promise((resolve) => (this.hasRun = resolve));
  }

  send(message, buffers = []) {
    if (!this.held) return this.python.worker.postMessage({ ...message, ...this.place, upload: buffers[0] });
    this.held.push([message, buffers]);
    if (message.click) queueMicrotask(() => this.onMessage({ progress: SITE.words[this.place.lang].coming }));
  }

  receive(message) {
    if (message.failed) console.error(message.failed);
    this.onMessage(message);
    if (message.done === "run") this.hasRun();
  }

  watch(tell) {
    this.onTrouble = tell;
    if (this.python.isStopped) tell("stopped");
  }
}
