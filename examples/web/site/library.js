// Asks the library, through worker.js.

/** @typedef {{code: Uint8Array, language: string, rowMajor: boolean, native16Bit: boolean,
 *   index: number, declaredRules: string, vertexParameters: string}} Question */
/** @typedef {{message: string, line?: number, column?: number, is_error?: boolean}} Problem */
/** One rule set's result. `report` is the command's JSON, of one block.
 * @typedef {{error?: Problem, summary: string, row_bytes: number, report: any,
 *   map: {kind: string, offset: number, size: number, label: string, moved: boolean}[],
 *   difference?: {row?: number, cause: string, own_is_roomy: boolean, roomy: number, snug: number}}} Layout */
/** @typedef {{error?: Problem, subjects?: {title: string, place: string}[], warnings?: Problem[],
 *   index?: number, types?: string[], own?: Layout, others?: Record<string, Layout>,
 *   declarations?: Record<string, {text?: string, error?: Problem, declarable_rules?: string}>}} Answer */

const TIME_LIMIT_SECONDS = 30;

/** @type {Worker | undefined} */
let worker;

/** Takes one question at a time. A failure is an answer with an `error`.
 * @param {Question} question
 * @returns {Promise<Answer>} */
export function ask(question) {
  worker ??= new Worker("worker.js");
  return new Promise((resolve) => {
    const giveUp = (message) => {
      clearTimeout(timer);
      worker.terminate();
      worker = undefined;
      resolve({ error: { message } });
    };
    const timer = setTimeout(giveUp, TIME_LIMIT_SECONDS * 1000,
      `There was no answer in ${TIME_LIMIT_SECONDS} seconds. Try the vtxlayout command.`);
    worker.onerror = () => giveUp("The library could not be started. Try reloading the page.");
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      resolve(data);
    };
    worker.postMessage(question);
  });
}
