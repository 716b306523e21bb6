// Runs describe.c. It is a worker so that typing never waits for the library.

const MAX_OUTPUT_BYTES = 32 << 20;
const WASI_BAD_DESCRIPTOR = 8;

const compiled = fetch("vtxlayout.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes))
  .catch(() => null);

/** An instance whose only way out is its standard output and error.
 * @param {WebAssembly.Module} module */
function instantiate(module) {
  const streams = { 1: "", 2: "" };
  const decoder = new TextDecoder();
  const wasi = {};
  for (const { name } of WebAssembly.Module.imports(module)) wasi[name] = () => WASI_BAD_DESCRIPTOR;
  wasi.proc_exit = () => {
    throw new Error(streams[2]);
  };
  wasi.fd_write = (descriptor, vectors, count, written) => {
    const memory = new DataView(exports.memory.buffer);
    let total = 0;
    for (let at = vectors; at < vectors + 8 * count; at += 8) {
      const size = memory.getUint32(at + 4, true);
      const bytes = new Uint8Array(memory.buffer, memory.getUint32(at, true), size);
      streams[descriptor] += decoder.decode(bytes, { stream: true });
      total += size;
    }
    if (streams[descriptor].length > MAX_OUTPUT_BYTES)
      throw new Error("This has too many members for the page. The vtxlayout command can show it.");
    memory.setUint32(written, total, true);
    return 0;
  };
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi });
  exports._initialize();
  return { exports, streams };
}

/** @param {WebAssembly.Module} module
 * @param {import("./library.js").Question} question */
function describe(module, { code, language, rowMajor, native16Bit, index, declaredRules, vertexParameters }) {
  const { exports, streams } = instantiate(module);
  const copy = (bytes) => {
    const address = exports.malloc(bytes.length + 1);
    if (!address) throw new Error("There is not enough memory.");
    const room = new Uint8Array(exports.memory.buffer, address, bytes.length + 1);
    room.fill(0).set(bytes);
    return address;
  };
  const copyText = (text) => copy(new TextEncoder().encode(text));
  exports.describe(copy(code), code.length, copyText(language), rowMajor, native16Bit, index,
    copyText(declaredRules), copyText(vertexParameters));
  const answer = JSON.parse(streams[1]);
  if (streams[2]) answer.error = { message: streams[2].replace(/^vtxlayout: input\S* /, "") };
  return answer;
}

onmessage = async ({ data }) => {
  try {
    const module = await compiled;
    if (!module) throw new Error("vtxlayout.wasm could not be loaded. Try reloading the page.");
    postMessage(describe(module, data));
  } catch (error) {
    postMessage({ error: { message: error.message } });
  }
};
