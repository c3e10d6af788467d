// The user's files, in IndexedDB. Its name and shape are a format: every later version of the site must open it.

const DATABASE = "oriflamme";
const FILES = "files"; // Each is { name, text, changed }.
const PROBE = ".probe";

const settled = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

/** A connection for each use, since a phone may close one that lies idle. */
async function transact(mode, use) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "name" });
  const database = await settled(opening);
  try {
    const transaction = database.transaction(FILES, mode, { durability: "strict" });
    const request = use(transaction.objectStore(FILES));
    await settled(transaction, "oncomplete");
    return request?.result;
  } finally {
    database.close();
  }
}

class Storage {
  refused = true; // Until a write has succeeded.
  newest = 0;

  /** All the files, as [name, text, changed] with the oldest first. */
  async read() {
    if (this.refused) await this.write({ [PROBE]: "" });
    const files = await transact("readonly", (store) => store.getAll()).catch(() => ((this.refused = true), []));
    this.newest = files.sort((a, b) => a.changed - b.changed).at(-1)?.changed ?? 0;
    return files.filter(({ name }) => name !== PROBE).map(({ name, text, changed }) => [name, text, changed]);
  }

  /** All the changes or none. A text of null removes its file. */
  async write(changes) {
    const changed = Math.max(Date.now(), this.newest + 1);
    const change = (store) => Object.entries(changes).forEach(([name, text]) => (text === null ? store.delete(name) : store.put({ name, text, changed })));
    this.refused = await transact("readwrite", change).then(() => false, () => true);
  }

  /** Keeps other tabs from the files meanwhile. A browser has no locks over plain HTTP, or where it stores nothing. */
  async alone(work) {
    let begun = false;
    try {
      return await navigator.locks.request(DATABASE, () => ((begun = true), work()));
    } catch (error) {
      if (begun) throw error;
      return work();
    }
  }
}
