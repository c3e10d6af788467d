// Calls the compiled bots for `bots/wasm.py`. They have a memory of their own, so arguments are copied in and out.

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
