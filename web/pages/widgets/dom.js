// Text goes into the page through these alone, so that it is never read as markup.

/** @typedef {Node | string | null | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function is a listener, named as `onclick` is.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} name Its classes.
 * @param {Child[]} children
 */
export function box(name, ...children) {
  return html("div", { class: name }, ...children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  return html("button", { type: "button", onclick: () => action(), ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each is a value, and its label if that differs.
 * @param {string} chosen If it is none of them, the first is chosen.
 */
export function setOptions(select, options, chosen = select.value) {
  select.replaceChildren(...options.map(([value, label]) => new Option(label ?? value, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

/** Buttons that go through a game, and the keys that do the same. */
export class Stepper {
  /** @param {(plies: number) => void} step It may be asked to go past either end. */
  constructor(step) {
    /** @type {[string, string, number, string][]} */
    const steps = [
      ["First move", "Home", -Infinity, "M4 3h2v10H4zM13 3v10L6 8z"],
      ["Back", "ArrowLeft", -1, "M11 3v10L4 8z"],
      ["Forward", "ArrowRight", 1, "M5 3v10l7-5z"],
      ["Last move", "End", Infinity, "M10 3h2v10h-2zM3 3v10l7-5z"],
    ];
    this.keys = Object.fromEntries(steps.map(([, key, plies]) => [key, () => step(plies)]));
    this.element = box(
      "stepper",
      ...steps.map(([name, , plies, shape]) =>
        html(
          "button",
          { "aria-label": name, title: name, onclick: () => step(plies) },
          svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: shape })),
        ),
      ),
    );
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
