// Draws the columns of comparison.js: byte maps, better orders and the table of offsets.
import { bold, code, element, plural, visible } from "./elements.js";
import { RULE_SETS } from "./rule-sets.js";

/** @typedef {import("./comparison.js").Column} Column */

const MAX_TABLE_ROWS = 500;
const MAX_ORDERS = 20;
const HUES = [245, 75, 305, 150, 350, 200, 110];

/* ---- byte maps ---- */

/** A member has one key in every element and column, and so one colour in every map. */
const memberKey = (label) => label.replace(/\[\d+\]| row \d+$/g, "");

/** @param {Column} column */
function byteMap({ layout, rows }) {
  const order = new Map(rows.map((row, i) => [memberKey(row.path), i]));
  const map = element("div", { className: "map" });
  const addRow = (offset, className) => {
    const bytes = element("div", { className: "bytes" });
    map.append(element("div", { className }, element("span", { className: "offset" }, offset), bytes));
    return bytes;
  };
  let bytes = addRow("", "row ruler");
  for (let byte = 0; byte < layout.row_bytes; byte += 4) bytes.append(element("span", {}, `+${byte}`));
  for (const { kind, offset, size, label, moved } of layout.map) {
    if (offset % layout.row_bytes === 0) bytes = addRow(String(offset), "row");
    const name = kind === "padding" ? "padding" : visible(label);
    const shortName = kind === "padding" ? "" : name.slice(Math.max(name.lastIndexOf("."), 0));
    const text = size < layout.row_bytes / 2 ? shortName : name;
    const box = element("span",
      { className: `box ${kind}`, title: `${name}: ${plural(size, "byte")} at ${offset}` }, text);
    box.classList.toggle("moved", moved);
    box.style.gridColumn = `span ${Math.min(size, layout.row_bytes)}`;
    box.style.setProperty("--hue", HUES[(order.get(memberKey(label)) ?? 0) % HUES.length]);
    bytes.append(box);
  }
  map.style.setProperty("--row-bytes", layout.row_bytes);
  map.style.setProperty("--offset-width", `${String(layout.map.at(-1)?.offset).length + 1}ch`);
  return map;
}

/** @param {Column} column
 * @param {string} note what stands beside the title */
export function card(column, note) {
  const { error, summary } = column.layout;
  const body = error
    ? [element("p", {}, `Not allowed. ${visible(error.message)}`)]
    : [element("p", {}, summary.slice(summary.indexOf(": ") + 2)), byteMap(column)];
  return element("article", { className: "card" },
    element("h3", {}, `${column.isPlacedByHand ? "This shader" : column.title} `, element("small", {}, note)),
    ...body,
    element("p", { className: "rule" }, RULE_SETS[column.rules].gist));
}

/* ---- better orders ---- */

/** @param {Column} own */
export function betterOrders(own) {
  const structs = [own.struct, ...own.rows.map((row) => row.member.struct)];
  const byName = new Map(structs.filter((s) => s?.better_order).map((s) => [s.name, s]));
  return [...byName.values()].slice(0, MAX_ORDERS).map(({ name, size, members, better_order: better }) =>
    element("p", { className: "order" }, bold("A better order. "), code(name || "The struct"),
      ` would take ${better.size} bytes, not ${size}, as `, code(better.members.join(", ")),
      better.members.length < members.length ? ", without its _pad members." : "."));
}

/* ---- the table ---- */

/** @param {Column[]} columns the shader's own first */
export function offsetTable(columns) {
  const shown = columns.filter((column) => column.struct);
  const { rows } = shown[0];
  const cell = (column, i) => {
    const row = column.rows[i];
    const moved = column.changed.has(row);
    const details = [row.member.size > 0 && `size ${row.member.size}`, row.strides].filter(Boolean);
    const mark = !moved ? "" : row.offset === rows[i].offset ? " other stride" : " moved";
    return element("td", { className: moved ? "moved" : "" }, bold(row.offset + mark), " ",
      element("small", {}, details.join(", ")));
  };
  const line = (row, i) => element("tr", {}, element("th", { scope: "row" }, visible(row.path)),
    element("td", {}, visible(row.type)), ...shown.map((column) => cell(column, i)));
  const titles = ["Member", "Type", ...shown.map((column) => column.title)];
  const lines = rows.slice(0, MAX_TABLE_ROWS).map(line);
  if (rows.length > MAX_TABLE_ROWS)
    lines.push(element("tr", {},
      element("td", { colSpan: titles.length }, `and ${rows.length - MAX_TABLE_ROWS} more`)));
  return element("table", {},
    element("thead", {}, element("tr", {}, ...titles.map((t) => element("th", { scope: "col" }, t)))),
    element("tbody", {}, ...lines));
}
