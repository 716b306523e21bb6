// Says in words why two layouts differ. difference.c has found the member and the cause.
import { bold, code, element, plural } from "./elements.js";
import { RULE_SETS } from "./rule-sets.js";

/** @typedef {import("./comparison.js").Column} Column */

/** One side of a difference: its title, and the bytes of what the cause names.
 * @typedef {{title: string, bytes: number}} Side */
/** `piece` is what a stride steps over, and `previous` the name of the member before.
 * @type {Record<string, (facts: {roomy: Side, snug: Side, piece: string, previous: Node}) => (Node | string)[]>} */
const CAUSES = {
  by_hand: () => ["The shader sets some offsets or sizes itself."],
  alignment: ({ roomy, snug }) =>
    [`That is because ${roomy.title} aligns it to ${roomy.bytes} bytes, and ${snug.title} only to ${snug.bytes}.`],
  starts_row: ({ roomy, snug }) =>
    [`That is because ${roomy.title} starts every array, matrix and struct on a ${roomy.bytes}-byte row, ` +
      `and ${snug.title} aligns this one only to ${snug.bytes}.`],
  crosses_row: ({ roomy }) =>
    [`That is because ${roomy.title} does not let a vector cross from one ${roomy.bytes}-byte row into the next, ` +
      "as this one would. It starts the next row instead."],
  previous_size: ({ roomy, snug, previous }) =>
    ["Before it, ", previous, ` takes ${plural(roomy.bytes, "byte")} in ${roomy.title}, and ${snug.bytes} in ${snug.title}.`],
  previous_padding: (facts) =>
    [...CAUSES.previous_size(facts), ` The rest is padding at its end, which ${facts.roomy.title} lets no other member use.`],
  stride_rows: ({ roomy, snug, piece }) =>
    [`That is because ${roomy.title} pads each ${piece} to a multiple of ${roomy.bytes} bytes, and ${snug.title} does not.`],
  stride_alignment: ({ roomy, snug, piece }) =>
    [`That is because ${roomy.title} aligns each ${piece} to ${roomy.bytes} bytes, and ${snug.title} only to ${snug.bytes}.`],
  stride_size: ({ roomy, snug, piece }) =>
    [`That is because each ${piece} itself takes more room in ${roomy.title} than in ${snug.title}.`],
  rounded_size: ({ roomy }) =>
    [`That is because ${roomy.title} rounds this struct up to a multiple of ${roomy.bytes} bytes.`],
};

/** @param {Column} own
 * @param {Column} other */
function cause(own, other) {
  const { difference } = other.layout;
  if (!difference) return [];
  const [here, there] = [own, other].map((column) => column.rows[difference.row]);
  const titles = [own.isPlacedByHand ? RULE_SETS[own.rules].title : own.title, other.title];
  const [roomy, snug] = difference.own_is_roomy ? titles : titles.reverse();
  const isInMatrix = here?.member.matrix_stride !== there?.member.matrix_stride;
  return [" ", ...CAUSES[difference.cause]({
    roomy: { title: roomy, bytes: difference.roomy },
    snug: { title: snug, bytes: difference.snug },
    piece: !isInMatrix ? "array element" : here.member.row_major ? "matrix row" : "matrix column",
    previous: code(here?.previous?.name ?? ""),
  })];
}

/** @param {Column} own
 * @param {Column} other */
function firstDifference(own, other) {
  const [here, there] = [own, other].map((column) => column.rows[other.layout.difference.row]);
  const name = [code(here.path), " (", code(here.type), ")"];
  if (here.offset === there.offset)
    return [...name, " has ", bold(here.strides), ` in ${own.title}, but `, bold(there.strides),
      ` in ${other.title}.`];
  return [...name, " is at byte ", bold(here.offset), ` in ${own.title}, but at byte `,
    bold(there.offset), ` in ${other.title}.`];
}

/** @param {Column} own
 * @param {Column} other */
export function reason(own, other) {
  if (!other.struct) return "";
  if (other.changed.size > 0)
    return element("p", { className: "reason differs" }, ...firstDifference(own, other), ...cause(own, other));
  const sizes = own.struct.size === other.struct.size ? []
    : [` Only the size differs: ${other.struct.size} bytes against ${own.struct.size}.`, ...cause(own, other)];
  return element("p", { className: "reason agrees" },
    `${other.title} puts every member where ${own.title} does.`, ...sizes);
}
