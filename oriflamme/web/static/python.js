// Calls the compiled bots for `bots/native/wasm.py`. They have a memory of their own, so arguments are copied in and out.

const PAGE_BYTES = 65536;

function botsOf({ exports }) {
  const { memory } = exports;
  const base = Math.ceil(exports.__heap_base.value / 16) * 16; // The result lies here, and then a pointer to an error.

  /** By Numba's convention a record is a pointer, and an array (0, 0, length, item size, pointer, length, stride). */
  function run(name, ...given) {
    const buffers = [];
    let end = base + 16;
    const values = given.flatMap((value) => {
      if (typeof value === "number" || typeof value === "bigint") return BigInt(value);
      const [buffer, at] = [value.getBuffer("u8"), end];
      const length = BigInt(buffer.nbytes >> 3);
      buffers.push({ buffer, at });
      end += buffer.nbytes;
      return value.type === "bytearray" ? at : [0, 0, length, 8n, at, length, 8n];
    });
    try {
      memory.grow(Math.max(0, Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES)));
      const bytes = new Uint8Array(memory.buffer);
      for (const { buffer, at } of buffers) bytes.set(buffer.data, at);
      const status = exports[name](base, base + 8, ...values);
      if (status !== 0 && status !== -2) throw new Error(`${name} failed with status ${status}`); // −2 returns None.
      for (const { buffer, at } of buffers) buffer.data.set(bytes.subarray(at, at + buffer.nbytes));
      return status ? undefined : new DataView(memory.buffer).getBigInt64(base, true);
    } finally {
      for (const { buffer } of buffers) buffer.release();
    }
  }
  return { run };
}


// Starts Python with the course in it. `BUILD` says where the files are, from the site's top.

const at = (path) => new URL(`../${path}`, import.meta.url).href;

/** Counts the bytes that come, and names WebAssembly's type, which some hosts don't know. Pyodide fetches by it too. */
function countFetches(tell) {
  const plain = globalThis.fetch;
  let bytes = 0;
  globalThis.fetch = async (url, options) => {
    const response = await plain(url, options);
    if (!response.ok) throw new Error(`${response.status}: ${url}`);
    const transform = (chunk, out) => (tell(Math.min(1, (bytes += chunk.length) / BUILD.bytes)), out.enqueue(chunk));
    const headers = String(url).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    const chunks = response.body.pipeThrough(new TransformStream({ transform }));
    return new Response(await new Response(chunks).arrayBuffer(), { headers });
  };
  return () => (globalThis.fetch = plain);
}

// A started Python's memory is kept, so that a later visit need not import anything. It holds nothing of the user's.
// Where a browser can't or won't store it, every visit is like the first.

const SNAPSHOT = new URL("snapshot", import.meta.url); // No file is there, but the folder's name holds the version.
const snapshots = async () => caches.open(`oriflamme snapshot ${at("")}`);

async function keptSnapshot() {
  const kept = await (await snapshots()).match(SNAPSHOT);
  return kept && new Uint8Array(await kept.arrayBuffer());
}

async function keepSnapshot(pyodide) {
  const memory = pyodide.makeMemorySnapshot();
  const cache = await snapshots();
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(SNAPSHOT, new Response(memory));
}

/** Pyodide only warns of a file that doesn't come, and then waits for ever. So this fetches them all first. */
export async function startPython(tell = () => {}) {
  const restore = countFetches(tell);
  const python = (name) => at(`${BUILD.python}/${name}`);
  const stdLibURL = at(BUILD.library);
  const large = [python("pyodide.asm.wasm"), python("pyodide-lock.json"), stdLibURL];
  const [{ loadPyodide }, { default: createPyodideModule }, course, bots, snapshot, ...responses] = await Promise.all([
    import(python("pyodide.js")),
    import(python("pyodide.asm.js")),
    fetch(at(BUILD.course)).then((response) => response.arrayBuffer()),
    WebAssembly.instantiateStreaming(fetch(at(BUILD.bots))),
    keptSnapshot().catch(() => null),
    ...large.map((url) => fetch(url)),
  ]);
  globalThis.fetch = async (url) => responses[large.indexOf(String(url))];
  const memory = snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true };
  const loading = loadPyodide({ indexURL: python(""), stdLibURL, createPyodideModule, ...memory }).finally(restore);
  const pyodide = await loading.catch(async (error) => {
    if (snapshot) await (await snapshots()).delete(SNAPSHOT); // So that a reload starts without it.
    throw error;
  });
  pyodide.unpackArchive(course, "zip", { extractDir: "/course" });
  if (!snapshot) {
    pyodide.runPython("import sys; sys.path.insert(0, '/course'); sys.dont_write_bytecode = True");
    pyodide.runPython("import oriflamme.web.tab; oriflamme.web.tab.prepare()");
    keepSnapshot(pyodide).catch(() => {});
  }
  pyodide.registerJsModule("oriflamme_bots", botsOf(bots.instance)); // A snapshot can't hold an object of JavaScript's.
  return pyodide;
}
