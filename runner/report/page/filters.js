// Which results the grid shows. The filters and the open result are kept in the address, so that it can be shared.

const filter = {
  text: "",
  /** @type {Set<string>} */ statuses: new Set(),
  /** The chosen value, by the name of its axis. @type {Map<string, string>} */ axes: new Map(),
  /** A key of `testGroups`, or empty for all tests. */ only: "",
};

/** The result that the panel shows. @type {{column: Column, row: number} | null} */
let opened = null;

/** The tests of each cause and each known defect. @type {Map<string, number[]>} */
const testGroups = new Map();
data.causes.forEach((cause, index) => testGroups.set(`cause ${index + 1}`, cause.rows));
data.defects.forEach((defect) => testGroups.set(`defect ${defect.id}`, defect.rows));

const axisValues = data.axes.map((_, axis) => [...new Set(data.columns.map((column) => column.axes[axis]))]);
const varyingAxes = [...data.axes.keys()].filter((axis) => axisValues[axis].length > 1);
const searchField = /** @type {HTMLInputElement} */ (byId("search"));
const axisMenus = new Map(varyingAxes.map((axis) => [data.axes[axis], axisMenu(axis)]));
const statusChips = new Map(data.statuses.filter((_, index) => data.totals[index]).map((name) => [name, statusChip(name)]));

function setUpFilters() {
  searchField.addEventListener("input", () => changeFilter(() => (filter.text = searchField.value)));
  byId("axes").append(...axisMenus.values());
  byId("statuses").append(...statusChips.values());
  byId("focus").addEventListener("click", () => changeFilter(() => (filter.only = "")));
  byId("clear").addEventListener("click", () => changeFilter(resetFilter));
  addEventListener("hashchange", readAddress);
  readAddress();
  if (location.hash) byId("results").scrollIntoView();
}

/** @param {number} axis */
function axisMenu(axis) {
  const name = data.axes[axis];
  const values = axisValues[axis].toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const menu = make("select", "", new Option(`Any ${name}`, ""), ...values.map((value) => new Option(value, value)));
  menu.ariaLabel = name;
  // Otherwise the browser puts back its own idea of the value after Back.
  menu.autocomplete = "off";
  menu.addEventListener("change", () => changeFilter(() => (menu.value ? filter.axes.set(name, menu.value) : filter.axes.delete(name))));
  return menu;
}

/** @param {string} status */
function statusChip(status) {
  return button(`chip ${status}`, "", () => changeFilter(() => filter.statuses.delete(status) || filter.statuses.add(status)));
}

function resetFilter() {
  Object.assign(filter, { text: "", statuses: new Set(), axes: new Map(), only: "" });
}

/** Shows the tests of one cause or defect, whatever filters were set. @param {string} group */
function showOnly(group) {
  changeFilter(() => {
    resetFilter();
    filter.only = group;
  });
  byId("results").scrollIntoView();
}

/** @param {() => unknown} change */
function changeFilter(change) {
  change();
  applyFilter();
  writeAddress();
}

function writeAddress() {
  const parts = new URLSearchParams([...filter.axes]);
  if (filter.text) parts.set("search", filter.text);
  for (const status of filter.statuses) parts.append("status", status);
  if (filter.only) parts.set("only", filter.only);
  if (opened) {
    parts.set("test", data.tests[opened.row]);
    parts.set("in", columnName(opened.column));
  }
  history.replaceState(null, "", `#${parts}`);
}

/** A value that this report does not have is ignored. */
function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  resetFilter();
  filter.text = parts.get("search") ?? "";
  filter.statuses = new Set(parts.getAll("status").filter((status) => statusChips.has(status)));
  for (const axis of varyingAxes) {
    const value = parts.get(data.axes[axis]) ?? "";
    if (axisValues[axis].includes(value)) filter.axes.set(data.axes[axis], value);
  }
  const only = parts.get("only") ?? "";
  filter.only = testGroups.has(only) ? only : "";
  applyFilter();

  const column = data.columns.find((candidate) => columnName(candidate) === parts.get("in"));
  const row = data.tests.indexOf(parts.get("test") ?? "");
  if (column && column.status[row] >= 0) showDetail(column, row);
  else detailPanel.close();
}

function applyFilter() {
  /** @param {Column} column */
  const isChosen = (column) => [...filter.axes].every(([name, value]) => column.axes[data.axes.indexOf(name)] === value);
  const columns = data.columns.filter(isChosen);
  const words = filter.text.toLowerCase().split(/\s+/);
  const named = (testGroups.get(filter.only) ?? [...data.tests.keys()])
    .filter((row) => words.every((word) => data.tests[row].toLowerCase().includes(word)));
  /** @param {number} status */
  const wanted = (status) => (filter.statuses.size ? filter.statuses.has(data.statuses[status]) : status >= 0);
  const rows = named.filter((row) => columns.some((column) => wanted(column.status[row])));
  showControls(columns, named);
  byId("shown").textContent = `${count(rows.length, "test")} × ${count(columns.length, "configuration")}`;
  showGrid(columns, rows);
}

/**
 * Each chip counts the results that pass the other filters, which are those that pressing it would show.
 * @param {Column[]} columns
 * @param {number[]} rows
 */
function showControls(columns, rows) {
  const totals = data.statuses.map(() => 0);
  for (const { status } of columns) {
    for (const row of rows) if (status[row] >= 0) totals[status[row]] += 1;
  }
  for (const [status, chip] of statusChips) {
    chip.textContent = `${GLYPHS[status]} ${status} ${totals[data.statuses.indexOf(status)].toLocaleString("en")}`;
    chip.ariaPressed = String(filter.statuses.has(status));
  }
  for (const [name, menu] of axisMenus) menu.value = filter.axes.get(name) ?? "";
  searchField.value = filter.text;
  byId("focus").hidden = !filter.only;
  byId("focus").textContent = `${filter.only} ✕`;
  byId("clear").hidden = !(filter.text || filter.statuses.size || filter.axes.size || filter.only);
}
