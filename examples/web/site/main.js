// The page's state, and what changes it: typing, files, the controls and the address.
import { fromFragment, toFragment } from "./address.js";
import { compare } from "./comparison.js";
import { getSource, goTo, markLine, onEdit, setSource } from "./editor.js";
import { byId, element, setChoices, visible } from "./elements.js";
import { EXAMPLES } from "./examples.js";
import {
  MAX_INPUT_BYTES, TOO_LARGE, bytesOf, guessLanguage, guessVertexParameters, sourceOf, wrappingFor,
} from "./input.js";
import { ask } from "./library.js";
import { reason } from "./reasons.js";
import { RULE_SETS } from "./rule-sets.js";
import { betterOrders, card, offsetTable } from "./views.js";

/** @typedef {import("./library.js").Answer} Answer */

/** All are strings, as in the address. "" is off, or the page's own choice. */
const DEFAULTS = {
  language: "", row_major: "", native_16_bit: "",
  block: "", compare: "std140,hlsl_cbuffer", declare: "C", declare_rules: "",
};
const TYPING_PAUSE_MS = 120;
const MAX_SUBJECTS = 1000;
const MAX_WARNINGS = 5;

let settings = { ...DEFAULTS };

/* ---- showing an answer ---- */

/** Says what became of a file or an address. It stays until the next input.
 * @param {string} text */
function notify(text) {
  byId("notice").textContent = visible(text);
  byId("notice").hidden = !text;
}

/** @param {import("./library.js").Problem} problem */
function paragraphOf({ message, line, column, is_error }) {
  const onclick = () => goTo(line, column);
  const place = line ? [element("button", { onclick }, `Line ${line}, column ${column}`), " "] : [];
  return element("p", { className: is_error ? "message error" : "message" }, ...place, visible(message.trim()));
}

/** @param {Answer} answer */
function showProblems({ error, warnings = [], subjects = [] }) {
  const errorsFirst = [...warnings].sort((a, b) => b.is_error - a.is_error);
  const problems = errorsFirst.slice(0, MAX_WARNINGS);
  if (error) problems.unshift({ ...error, is_error: true });
  if (warnings.length > MAX_WARNINGS) problems.push({ message: `And ${warnings.length - MAX_WARNINGS} more.` });
  if (subjects.length > MAX_SUBJECTS)
    problems.push({ message: `Only the first ${MAX_SUBJECTS} blocks and structs are listed.` });
  if (subjects.length === 0 && problems.length === 0)
    problems.push({ message: "There is no block or struct here yet. Try {float a; vec3 b;}" });
  byId("problems").replaceChildren(...problems.map(paragraphOf));
  markLine(problems.find((problem) => problem.is_error)?.line ?? 0);
}

/** Those that share a title, as in a stripped module, get their places, and then numbers.
 * @param {Answer["subjects"]} subjects */
function labelsOf(subjects) {
  const isShared = (names, name) => names.indexOf(name) !== names.lastIndexOf(name);
  const titles = subjects.map(({ title }) => title);
  const labels = subjects.map(({ title, place }) => (isShared(titles, title) ? `${title} ${place}` : title));
  return labels.map((label, i) => (isShared(labels, label) ? `${label} #${i + 1}` : label));
}

function showRuleSets(others, chosen) {
  const choices = others.map(({ rules, title, struct, changed }) => {
    const verdict = !struct ? "not allowed" : changed.size > 0 ? "differs" : "same";
    const note = element("small", { className: verdict === "same" ? "" : "moved" }, verdict);
    return { value: rules, label: [`${title} `, note], pressed: chosen.includes(rules) };
  });
  setChoices(byId("rule-sets"), choices, (rules) => {
    const next = chosen.includes(rules) ? chosen.filter((r) => r !== rules) : [...chosen, rules];
    change({ compare: next.join() || "none" });
  });
}

function showDeclaration(declarations, others) {
  const languages = Object.keys(declarations);
  const chosen = languages.includes(settings.declare) ? settings.declare : DEFAULTS.declare;
  setChoices(byId("languages"),
    languages.map((value) => ({ value, label: [value], pressed: value === chosen })),
    (declare) => change({ declare }));
  byId("declared-rules").replaceChildren(new Option("with the shader's offsets", ""),
    ...others.filter((other) => other.struct).map(({ title, rules }) =>
      new Option(`with ${title} offsets`, rules, false, rules === settings.declare_rules)));
  const { text, error, declarable_rules: declarable } = declarations[chosen];
  const advice = !declarable ? ""
    : `\n\nIf the offsets may change, choose "with ${RULE_SETS[declarable].title} offsets" in the menu above.`;
  byId("declaration").textContent = text ?? `${chosen} cannot declare this. ${visible(error.message)}${advice}`;
  byId("c-advice").hidden = chosen !== "C" || !text;
  byId("declaration").classList.toggle("refused", !text);
  byId("copy").disabled = !text;
}

/** @param {Answer} answer */
function showLayout(answer) {
  const { own, others } = compare(answer);
  const chosen = settings.compare.split(",");
  const beside = others.filter((other) => chosen.includes(other.rules));
  const block = own.layout.report.blocks[0];
  const ownNote = block.kind === "struct" || own.isPlacedByHand ? RULE_SETS[own.rules].use
    : block.rules_inferred ? "fits the SPIR-V's offsets"
    : block.driver_packing ? "in Vulkan; an OpenGL driver may choose other offsets" : "your shader";
  const { title, place } = answer.subjects[answer.index];
  byId("title").replaceChildren(`${visible(title)} `, element("small", {}, place));
  byId("reasons").replaceChildren(...beside.map((other) => reason(own, other)));
  byId("cards").replaceChildren(card(own, ownNote),
    ...beside.map((other) => card(other, RULE_SETS[other.rules].use)));
  byId("orders").replaceChildren(...betterOrders(own));
  byId("members").replaceChildren(offsetTable([own, ...beside]));
  showRuleSets(others, chosen);
  showDeclaration(answer.declarations, others);
}

/** While the source has an error, the last good result stays, dimmed.
 * @param {Answer} answer */
function show(answer) {
  showProblems(answer);
  const result = byId("result");
  const isStale = !answer.subjects || (answer.subjects.length === 0 && answer.warnings.length > 0);
  result.inert = isStale;
  result.classList.toggle("stale", isStale);
  if (isStale) return;
  result.hidden = answer.subjects.length === 0;
  byId("subjects").hidden = answer.subjects.length < 2;
  setChoices(byId("subjects"),
    labelsOf(answer.subjects.slice(0, MAX_SUBJECTS)).map((title, i) =>
      ({ value: String(i), label: [visible(title)], pressed: i === answer.index })),
    (block) => change({ block }));
  byId("layout").hidden = !answer.own;
  if (answer.own) showLayout(answer);
}

/* ---- asking ---- */

/** Shows which language the source is read as, and gives it.
 * @param {import("./input.js").Source} source */
function chooseLanguage(source) {
  const menu = byId("language");
  menu.disabled = typeof source !== "string";
  const guess = menu.disabled ? "SPIR-V" : guessLanguage(source);
  menu.options[0].text = menu.disabled ? guess : `Auto: ${guess}`;
  menu.value = menu.disabled ? "" : settings.language;
  menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  const language = menu.value || guess;
  byId("hlsl-options").hidden = language !== "HLSL";
  byId("row-major").checked = Boolean(settings.row_major);
  byId("16-bit").checked = Boolean(settings.native_16_bit);
  return language;
}

/** @param {import("./input.js").Source} source
 * @returns {Promise<Answer>} */
async function describe(source) {
  if (bytesOf(source).length > MAX_INPUT_BYTES) return { error: { message: `The text ${TOO_LARGE}` } };
  const language = chooseLanguage(source);
  const [before, after] = language === "SPIR-V" ? ["", ""] : wrappingFor(source);
  const answer = await ask({
    code: bytesOf(before ? before + source + after : source),
    language,
    rowMajor: language === "HLSL" && Boolean(settings.row_major),
    native16Bit: language === "HLSL" && Boolean(settings.native_16_bit),
    index: Number(settings.block),
    declaredRules: settings.declare_rules,
    vertexParameters: guessVertexParameters(source, language),
  });
  for (const problem of [answer.error, ...answer.warnings ?? []])
    if (problem?.line === 1) problem.column = Math.max(problem.column - before.length, 1);
  return answer;
}

/** Gives false if the source is too long for an address. */
async function saveInAddress() {
  const fragment = await toFragment({ settings, source: getSource() });
  history.replaceState(null, "", fragment || location.pathname);
  return fragment !== "";
}

let isBusy = false;
/** Set by each change, to whether the address should follow it.
 * @type {{saves: boolean} | undefined} */
let wanted;

/** Changes that come while the library works are answered together, afterwards. */
async function update({ saves = true } = {}) {
  wanted = { saves };
  if (isBusy) return;
  isBusy = true;
  byId("result").ariaBusy = "true";
  while (wanted) {
    const job = wanted;
    wanted = undefined;
    try {
      if (job.saves) await saveInAddress();
      const answer = await describe(getSource());
      if (!wanted) show(answer);
    } catch (error) {
      show({ error: { message: `This could not be shown: ${error.message}` } });
    }
  }
  isBusy = false;
  byId("result").ariaBusy = "false";
}

/** @param {Record<string, string>} changes */
function change(changes) {
  Object.assign(settings, changes);
  update();
}

/* ---- where a shader comes from ---- */

/** @param {import("./address.js").Shared} shared */
function load(shared, options) {
  settings = Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, usual]) => [key, shared.settings[key] ?? usual]));
  setSource(shared.source);
  notify("");
  byId("result").hidden = true;
  update(options);
}

/** The browser's Back button then returns to the shader that this replaces.
 * @param {import("./address.js").Shared} shared */
function loadAsNewPage(shared) {
  history.pushState(null, "", location.href);
  load(shared);
}

const sharedExample = ({ source, compare }) => ({ source, settings: { compare } });

async function loadAddress() {
  try {
    const shared = location.hash ? await fromFragment(location.hash) : sharedExample(EXAMPLES[0]);
    load(shared, { saves: false });
  } catch (error) {
    load(sharedExample(EXAMPLES[0]), { saves: false });
    notify(`The shader in the address ${error.message} Here is an example instead.`);
  }
}

/** @param {File} file */
async function loadFile(file) {
  try {
    if (file.size > MAX_INPUT_BYTES) throw new Error(TOO_LARGE);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error("could not be read.");
    });
    const language = file.name.match(/\.(glsl|hlsl|wgsl)i?$/i)?.[1].toUpperCase();
    loadAsNewPage({ source: sourceOf(new Uint8Array(bytes)), settings: { language } });
  } catch (error) {
    notify(`${file.name} ${error.message}`);
    byId("problems").replaceChildren(); // they would seem to be about this file
  }
}

/** @param {HTMLElement} button
 * @param {string} text */
async function copy(button, text) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Not allowed: copy it by hand";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

function connectControls() {
  let pause;
  onEdit(() => {
    notify("");
    byId("examples").value = "";
    clearTimeout(pause);
    pause = setTimeout(update, TYPING_PAUSE_MS);
  });
  byId("examples").append(...EXAMPLES.map(({ title }, i) => new Option(title, String(i))));
  byId("examples").onchange = ({ target }) =>
    target.value && loadAsNewPage(sharedExample(EXAMPLES[target.value]));
  byId("language").onchange = ({ target }) => change({ language: target.value });
  byId("row-major").onchange = ({ target }) => change({ row_major: target.checked ? "1" : "" });
  byId("16-bit").onchange = ({ target }) => change({ native_16_bit: target.checked ? "1" : "" });
  byId("declared-rules").onchange = ({ target }) => change({ declare_rules: target.value });
  byId("copy").onclick = ({ target }) => copy(target, byId("declaration").textContent);
  byId("share").onclick = async ({ target }) => {
    if (await saveInAddress()) copy(target, location.href);
    else notify("This shader is too long for an address. Cut it down to its blocks and structs.");
  };
}

function connectFiles() {
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    if (target.files[0]) loadFile(target.files[0]);
    target.value = ""; // so that the same file can be opened again
  };
  for (const type of ["dragover", "dragleave", "drop"])
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") loadFile(event.dataTransfer.files[0]);
    });
}

connectControls();
connectFiles();
addEventListener("hashchange", loadAddress);
loadAddress();
