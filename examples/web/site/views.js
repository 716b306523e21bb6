// Draws the columns of comparison.js: reasons, byte maps, better orders and the table of offsets.
import { code, element, visible } from "./elements.js";
import { RULE_SETS } from "./rule-sets.js";

/** @typedef {import("./comparison.js").Column} Column */

const MAX_TABLE_ROWS = 500;
const MAX_ORDERS = 20;
const HUES = [245, 75, 305, 150, 350, 200, 110];

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const bold = (text) => element("b", {}, String(text));

/* ---- why two layouts differ ---- */

/** @param {Column} own
 * @param {Column} other */
function firstDifference(own, other) {
  // Where a struct starts alike, the member within it that differs makes the better example.
  const changed = [...other.changed];
  const isBetterToldInside = (row, i) => row.offset === own.rows[other.rows.indexOf(row)].offset &&
    [".", "["].some((mark) => changed[i + 1]?.path.startsWith(row.path + mark));
  const there = changed.find((row, i) => !isBetterToldInside(row, i));
  const index = other.rows.indexOf(there);
  const here = own.rows[index];
  const name = [code(here.path), " (", code(here.type), ")"];
  if (here.offset === there.offset)
    return [...name, " has ", bold(here.strides), ` in ${own.title}, but `, bold(there.strides),
      ` in ${other.title}.`];
  const places = [...name, " is at byte ", bold(here.offset), ` in ${own.title}, but at byte `,
    bold(there.offset), ` in ${other.title}.`];
  return [...places, ...causeOfMove(own, other, index)];
}

/** What else differs in the library's numbers: the size of the member before, or the alignment.
 * Where it is neither, the words under each map have the cause. */
function causeOfMove(own, other, index) {
  if (own.isPlacedByHand) return [" The shader sets some offsets or sizes itself."];
  const [here, there] = [own, other].map((column) => column.rows[index]);
  if (here.previous?.size !== there.previous?.size)
    return [" Before it, ", code(here.previous.name),
      ` takes ${plural(here.previous.size, "byte")} in the first and ${there.previous.size} in the second.`];
  const [later, earlier] = here.offset > there.offset ? [own, other] : [other, own];
  const [strict, loose] = [later, earlier].map((column) => column.rows[index].member.align);
  if (strict <= loose || Math.abs(here.offset - there.offset) >= strict) return [];
  return [` That is because ${later.title} aligns it to ${strict} bytes, and ${earlier.title} only to ${loose}.`];
}

/** @param {Column} own
 * @param {Column} other */
export function reason(own, other) {
  if (!other.struct) return "";
  if (other.changed.size > 0)
    return element("p", { className: "reason differs" }, ...firstDifference(own, other));
  const sizes = own.struct.size === other.struct.size ? ""
    : ` Only the size differs: ${own.struct.size} bytes against ${other.struct.size}.`;
  return element("p", { className: "reason agrees" },
    `${other.title} puts every member where ${own.title} does.${sizes}`);
}

/* ---- byte maps ---- */

/** A member has one key in every element and column, and so one colour in every map. */
const memberKey = (label) => label.replace(/\[\d+\]| row \d+$/g, "");

/** @param {Column} column */
function byteMap({ layout, rows, changed }) {
  const order = new Map(rows.map((row, i) => [memberKey(row.path), i]));
  const moved = new Set([...changed].map((row) => memberKey(row.path)));
  const map = element("div", { className: "map" });
  const addRow = (offset, className) => {
    const bytes = element("div", { className: "bytes" });
    map.append(element("div", { className }, element("span", { className: "offset" }, offset), bytes));
    return bytes;
  };
  let bytes = addRow("", "row ruler");
  for (let byte = 0; byte < layout.row_bytes; byte += 4) bytes.append(element("span", {}, `+${byte}`));
  for (const { kind, offset, size, label } of layout.map) {
    if (offset % layout.row_bytes === 0) bytes = addRow(String(offset), "row");
    const name = kind === "padding" ? "padding" : visible(label);
    const shortName = kind === "padding" ? "" : name.slice(Math.max(name.lastIndexOf("."), 0));
    const text = size < layout.row_bytes / 2 ? shortName : name;
    const box = element("span",
      { className: `box ${kind}`, title: `${name}: ${plural(size, "byte")} at ${offset}` }, text);
    box.classList.toggle("moved", kind === "data" && moved.has(memberKey(label)));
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
