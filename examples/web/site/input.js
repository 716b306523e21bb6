// What the user has given us: its size, its language, and whether it is text at all.

export const MAX_INPUT_BYTES = 2 << 20;
export const TOO_LARGE = `is larger than the page's ${MAX_INPUT_BYTES >> 20} MiB. The vtxlayout command can read it.`;

/** Text, or a SPIR-V module.
 * @typedef {string | Uint8Array} Source */

/** Throws an Error whose message can follow the input's name.
 * @param {Uint8Array} bytes
 * @returns {Source} */
export function sourceOf(bytes) {
  if (["3,2,35,7", "7,35,2,3"].includes(bytes.subarray(0, 4).join())) return bytes;
  if (bytes.includes(0)) throw new Error("is neither SPIR-V nor text in UTF-8. If it is UTF-16, save it as UTF-8.");
  return new TextDecoder().decode(bytes);
}

/** @param {Source} source */
export function bytesOf(source) {
  return typeof source === "string" ? new TextEncoder().encode(source) : source;
}

const TELLTALES = {
  GLSL: /#version|\blayout\s?\(|\bgl_|\b([iubd]?vec[234]|d?mat[234](x[234])?)\s+\w/g,
  HLSL: /\b(cbuffer|SV_|register\s?\(|(Constant|(RW)?Structured)Buffer\b|(float|half|u?int|bool|double)[1-4](x[1-4])?\b)/g,
  WGSL: /@[a-z]|\bvar\s?<|\bfn\s|:\s{0,40}((vec[234]|mat[234]x[234])[fiuh<]|array<|atomic<|[fiu](16|32)\b)/g,
};

const withoutComments = (text) => text.replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, "");

/** The language whose words the text uses most; GLSL if it uses none.
 * @param {string} text */
export function guessLanguage(text) {
  const code = withoutComments(text);
  const count = (language) => code.match(TELLTALES[language])?.length ?? 0;
  return Object.keys(TELLTALES).reduce((best, next) => (count(next) > count(best) ? next : best));
}

/** Each gives a function's name and its parameters. HLSL does not mark its vertex function, so it is
 * taken to be one that is named like one, or main, and that returns no colour. */
const VERTEX_FUNCTIONS = {
  WGSL: /@vertex\b[^{]{0,200}?\bfn\s+(\w{1,80})\s*\(([^{-]{0,4000})/g,
  HLSL: /\b((?=\w{0,60}(?:VS|[Vv]ert|\bvs|_vs|\bmain\b))\w{1,80})\s?\(([^(){};]{0,4000})\)\s*(?::\s*SV_P\w+\s*)?\{/g,
};

/** The words that may name a struct of vertex inputs, each as "\nWORD FUNCTION".
 * @param {string} text
 * @param {string} language */
export function guessVertexParameters(text, language) {
  if (!VERTEX_FUNCTIONS[language]) return "";
  const wordsOf = (parameters) => parameters.replace(/\b(out|uniform)\s+\w+/g, "").match(/\w+/g) ?? [];
  return [...withoutComments(text).matchAll(VERTEX_FUNCTIONS[language])]
    .flatMap(([, name, parameters]) => wordsOf(parameters).map((word) => `\n${word} ${name}`)).join("");
}

/** People write a struct as just `{float a; vec3 b;}`. Gives what goes before and after such a text.
 * @param {string} text */
export function wrappingFor(text) {
  const bare = text.trim();
  return bare.startsWith("{") ? ["struct S ", bare.endsWith("}") ? ";" : ""] : ["", ""];
}
