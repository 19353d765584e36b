"use strict";

// The data that html.rs writes, and what every part of the page uses.
// Text reaches the document only as text nodes and attributes, never as markup.

/**
 * @typedef {object} Column Each array has an element for each test.
 * @property {string} name
 * @property {string} place
 * @property {string[]} axes
 * @property {number[]} status An index into `statuses`, or -1 where the test is not part of the column.
 * @property {number[]} flags
 * @property {number[]} millis
 * @property {number[]} start Milliseconds after the start of its run.
 * @property {number[]} run
 * @property {number[]} message An index into `phrases`.
 * @property {Partial<Record<number, number>>} defect An index into `phrases`.
 * @property {Partial<Record<number, [diagnostic: string, reproduce: string, output: string]>>} logs
 */

/**
 * @typedef {object} Cause
 * @property {string} status
 * @property {string} headline
 * @property {string} extent
 * @property {string} diagnostic
 * @property {string} reproduce
 * @property {number[]} rows
 */

/**
 * @typedef {object} Comparison What differs from the baseline.
 * @property {string} tally
 * @property {string[]} gaps
 * @property {{kind: string, heading: string, count: number, lines: [test: string, detail: string, place: string][]}[]} groups
 */

/**
 * @typedef {object} Data
 * @property {number} started
 * @property {number} seconds
 * @property {string | null} cache
 * @property {number} failures The results that fail the run.
 * @property {Comparison | null} comparison
 * @property {string[]} statuses
 * @property {number[]} totals For each status.
 * @property {string[]} axes
 * @property {string[]} tests
 * @property {string[]} phrases
 * @property {Column[]} columns
 * @property {{what: string, subjects: string[], output: string}[]} problems
 * @property {Cause[]} causes
 * @property {number} causeCount
 * @property {{id: string, description: string, extent: string, rows: number[]}[]} defects
 * @property {[column: number, row: number][]} slowest
 * @property {{name: string, start: number, seconds: number, sound: boolean}[]} runs
 */

const FLAG = { bad: 1, cached: 2, onDevice: 4, hasLog: 8 };

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 */
function button(className, label, action) {
  const element = make("button", className, label);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} status */
function badge(status) {
  return make("span", `badge ${status}`, status);
}

/** @param {string} line */
function command(line) {
  const text = make("pre", "", line);
  const copy = button("link", "Copy", () => {
    // The selection serves where the clipboard is out of reach, as it is over plain HTTP.
    getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(line).then(() => (copy.textContent = "Copied"), () => {});
  });
  return make("div", "command", text, copy);
}

/** @param {number} seconds */
function duration(seconds) {
  const whole = Math.round(seconds);
  if (whole < 60) return `${seconds.toFixed(2)}s`;
  if (whole < 3600) return `${Math.floor(whole / 60)}m ${whole % 60}s`;
  return `${Math.floor(whole / 3600)}h ${Math.floor(whole / 60) % 60}m`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {Column} column */
function columnName(column) {
  return `${column.name} (${column.place})`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
