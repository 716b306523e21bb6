// Makes the page's elements. Strings only ever become text nodes, never markup.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** @param {string} tag
 * @param {Record<string, unknown>} properties
 * @param {...(Node | string)} children */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Spells out control characters and direction marks, which would hide or reorder what is shown.
 * @param {string} text */
export function visible(text) {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (mark) => `\\u${mark.codePointAt(0).toString(16).padStart(4, "0")}`);
}

/** @param {string} name */
export const code = (name) => element("code", {}, visible(name));

/** @param {string | number} text */
export const bold = (text) => element("b", {}, String(text));

/** @param {number} count
 * @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Fills a group with toggle buttons. The keyboard's focus stays on the button of the same value.
 * @param {HTMLElement} group
 * @param {{value: string, label: (Node | string)[], pressed: boolean}[]} choices
 * @param {(value: string) => void} choose */
export function setChoices(group, choices, choose) {
  const focused = group.contains(document.activeElement) && document.activeElement.value;
  const buttons = choices.map(({ value, label, pressed }) => {
    const button = element("button", { value, onclick: () => choose(value) }, ...label);
    button.setAttribute("aria-pressed", String(pressed));
    return button;
  });
  group.replaceChildren(...buttons);
  buttons.find((button) => button.value === focused)?.focus();
}
