// Sets the library's layouts of one struct beside each other. It only compares their numbers.
import { RULE_SETS } from "./rule-sets.js";

/** A member at any depth. `offset` counts from the start of the block, in element 0 of any array.
 * @typedef {{path: string, type: string, offset: number, strides: string, member: any,
 *   previous?: any}} Row */
/** @typedef {{rules: string, title: string, layout: import("./library.js").Layout, struct?: any,
 *   rows: Row[], changed: Set<Row>, isPlacedByHand?: boolean}} Column */

/** @returns {Row[]} */
function rowsOf(struct, prefix = "", base = 0) {
  return struct.members.flatMap((member, i) => {
    const lengths = member.array ?? [];
    const row = {
      path: prefix + member.name,
      offset: base + member.offset,
      strides: [
        member.array_stride && `stride ${member.array_stride.join("/")}`,
        member.matrix_stride && `${member.row_major ? "row" : "column"} stride ${member.matrix_stride}`,
      ].filter(Boolean).join(", "),
      member,
      previous: struct.members[i - 1],
    };
    if (!member.struct) return [row];
    return [row, ...rowsOf(member.struct, `${row.path}${"[0]".repeat(lengths.length)}.`, row.offset)];
  });
}

/** The shader's own layout, and the same members under each other rule set.
 * @param {import("./library.js").Answer} answer
 * @returns {{own: Column, others: Column[]}} */
export function compare(answer) {
  const columnOf = (rules, layout, reference) => {
    const struct = layout.report?.blocks[0].struct;
    const rows = struct ? rowsOf(struct).map((row, i) => ({ ...row, type: answer.types[i] })) : [];
    const differs = (row, i) =>
      row.offset !== reference[i].offset || row.strides !== reference[i].strides;
    const changed = new Set(reference ? rows.filter(differs) : []);
    return { rules, title: RULE_SETS[rules].title, layout, struct, rows, changed };
  };
  const own = columnOf(answer.own.report.blocks[0].rules, answer.own);
  const others = Object.keys(RULE_SETS)
    .filter((rules) => rules in answer.others)
    .map((rules) => columnOf(rules, answer.others[rules], own.rows))
    // The shader's own rules give another layout only if it places members by hand.
    .filter((column) => column.rules !== own.rules || column.changed.size > 0);
  own.isPlacedByHand = own.rules === "explicit" || others.some((column) => column.rules === own.rules);
  if (own.rules === "wgsl_storage" && answer.own.report.blocks[0].kind === "uniform")
    own.title = "WGSL standard-layout uniform";
  if (own.isPlacedByHand) own.title = "this shader";
  return { own, others };
}
