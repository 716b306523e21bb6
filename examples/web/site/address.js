// The page's state as the fragment of its address, which browsers send to no server.
import { MAX_INPUT_BYTES, TOO_LARGE, bytesOf, sourceOf } from "./input.js";

const MAX_FRAGMENT_LENGTH = 100_000;

/** Settings as they stand in the address, and the shader.
 * @typedef {{settings: Record<string, string>, source: import("./input.js").Source}} Shared */

/** Gives "" if the source is too long for an address.
 * @param {Shared} shared */
export async function toFragment({ settings, source }) {
  const stream = new Blob([bytesOf(source)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const given = Object.entries(settings).filter(([, value]) => value !== "");
  const fragment = `#${new URLSearchParams([...given, ["code", code]])}`;
  return fragment.length <= MAX_FRAGMENT_LENGTH ? fragment : "";
}

/** Stops soon after MAX_INPUT_BYTES, as a short address can hold a great deal.
 * @param {string} code */
async function unpack(code) {
  const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_INPUT_BYTES; size += chunks.at(-1).length) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Throws an Error whose message can follow "The shader in the address".
 * @param {string} fragment
 * @returns {Promise<Shared>} */
export async function fromFragment(fragment) {
  const { code = "", ...settings } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const bytes = await unpack(code).catch(() => {
    throw new Error("is damaged or cut short. Ask for the whole link.");
  });
  if (bytes.length > MAX_INPUT_BYTES) throw new Error(TOO_LARGE);
  return { settings, source: sourceOf(bytes) };
}
