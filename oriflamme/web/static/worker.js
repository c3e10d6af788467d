
import { startPython } from "./python.js";

// Python's thread, so that the page never waits for a bot. It answers one message at a time.

const storage = new Storage();

async function start() {
  const pyodide = await startPython((loaded) => postMessage({ loaded }));
  const tab = pyodide.pyimport("oriflamme.web.tab").Tab((text) => postMessage({ messages: [JSON.parse(text)] }));
  const asBytes = pyodide.runPython("lambda buffer: buffer.to_bytes()");
  postMessage({ ready: true });
  return (message, upload) => JSON.parse(tab.receive(JSON.stringify(message), asBytes(upload ?? new ArrayBuffer(0))));
}

async function answer(receive, { upload, ...message }) {
  const files = await storage.read();
  const { changes, ...rest } = receive({ ...message, files, refused: storage.refused }, upload);
  const changed = Object.keys(changes).length > 0;
  if (changed) await storage.write(changes);
  postMessage({ ...rest, refused: storage.refused, changes: changed ? changes : null });
}

const started = start();
const stop = (error) => postMessage({ stopped: String(error?.stack ?? error) });
let queue = started.catch(stop);
onmessage = ({ data }) => (queue = queue.then(async () => storage.alone(async () => answer(await started, data))).catch(stop));
