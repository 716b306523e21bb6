// The text field, with its line numbers and the mark on the line of an error.
import { byId } from "./elements.js";

const field = byId("source");
const numbers = byId("line-numbers");
const mark = byId("error-line");

/** A SPIR-V module, while one stands in place of the text.
 * @type {Uint8Array | undefined} */
let module;
let numberedLines = 0;

function followScroll() {
  numbers.scrollTop = field.scrollTop;
  mark.style.setProperty("--scroll", `${field.scrollTop}px`);
}

function refresh() {
  const count = field.value.split("\n").length;
  if (count !== numberedLines)
    numbers.textContent = Array.from({ length: count }, (_, i) => i + 1).join("\n");
  numberedLines = count;
  field.placeholder = module
    ? `A SPIR-V module of ${module.length} bytes. Type here to replace it.`
    : "Paste a struct, a block or a whole shader.";
  followScroll();
}

/** @returns {import("./input.js").Source} */
export const getSource = () => module ?? field.value;

/** @param {import("./input.js").Source} source */
export function setSource(source) {
  module = typeof source === "string" ? undefined : source;
  field.value = module ? "" : source;
  field.scrollTop = 0;
  refresh();
}

/** @param {() => void} changed */
export function onEdit(changed) {
  field.onscroll = followScroll;
  field.oninput = () => {
    module = undefined;
    refresh();
    changed();
  };
}

/** @param {number} line from 1; 0 takes the mark away */
export function markLine(line) {
  mark.hidden = !line;
  mark.style.setProperty("--line-number", line);
}

/** Puts the caret there. Both count from 1, and a column counts characters.
 * @param {number} line
 * @param {number} column */
export function goTo(line, column) {
  const lines = field.value.split("\n", line);
  const before = [...lines.pop()].slice(0, column - 1).join("");
  const at = [...lines, before].join("\n").length;
  field.focus();
  field.setSelectionRange(at, at);
  field.scrollTop = (line - 3) * parseFloat(getComputedStyle(field).lineHeight);
}
