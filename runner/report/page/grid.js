// The grid of tests by configurations. Only the rows in view are in the document.

const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
const CELL_WIDTH = { narrow: 24, wide: 104 };

/** Colour alone must not be what tells statuses apart. @type {Record<string, string>} */
const GLYPHS = {
  pass: "✓", flaky: "~", xfail: "○", unsupported: "–", built: "b", partial: "½",
  fail: "✕", timeout: "T", xpass: "P", error: "!", cancelled: "?",
};

const filter = {
  text: "",
  /** @type {Set<number>} */ statuses: new Set(),
  /** @type {Map<number, string>} */ axes: new Map(),
  /** The tests of one cause or defect. @type {number[] | null} */ rows: null,
};

const view = { columns: data.columns, rows: /** @type {number[]} */ ([]), wide: false, drawn: "" };

const axisValues = data.axes.map((_, axis) => [...new Set(data.columns.map((column) => column.axes[axis]))]);
const varyingAxes = [...data.axes.keys()].filter((axis) => axisValues[axis].length > 1);

function setUpGrid() {
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  search.addEventListener("input", () => {
    filter.text = search.value.toLowerCase();
    applyFilter();
  });
  byId("axes").append(...varyingAxes.map(axisMenu));
  byId("statuses").append(...[...data.statuses.keys()].filter((status) => data.totals[status]).map(statusChip));
  byId("focus").addEventListener("click", () => focusOn(null, ""));
  byId("grid").addEventListener("scroll", drawRows);
  byId("grid").style.setProperty("--row", `${ROW_HEIGHT}px`);
  addEventListener("resize", drawRows);
  applyFilter();
}

/** @param {number} axis */
function axisMenu(axis) {
  const values = axisValues[axis].toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const options = values.map((value) => new Option(value, value));
  const menu = make("select", "", new Option(`Any ${data.axes[axis]}`), ...options);
  menu.ariaLabel = data.axes[axis];
  menu.addEventListener("change", () => {
    if (menu.selectedIndex) filter.axes.set(axis, menu.value);
    else filter.axes.delete(axis);
    applyFilter();
  });
  return menu;
}

/** @param {number} status */
function statusChip(status) {
  const name = data.statuses[status];
  const chip = button(`chip ${name}`, `${GLYPHS[name]} ${name} ${data.totals[status].toLocaleString("en")}`, () => {
    if (!filter.statuses.delete(status)) filter.statuses.add(status);
    chip.ariaPressed = String(filter.statuses.has(status));
    applyFilter();
  });
  chip.ariaPressed = "false";
  return chip;
}

/**
 * @param {number[] | null} rows
 * @param {string} label
 */
function focusOn(rows, label) {
  filter.rows = rows;
  byId("focus").hidden = !rows;
  byId("focus").textContent = `${label} ✕`;
  applyFilter();
  byId("results").scrollIntoView();
}

/**
 * Failures come first, then tests that never ran, then results with a log to read.
 * @param {Column} column
 * @param {number} row
 */
function urgency(column, row) {
  if (column.flags[row] & FLAG.bad) return data.statuses[column.status[row]] === "cancelled" ? 1 : 0;
  return column.flags[row] & FLAG.hasLog ? 2 : 3;
}

function applyFilter() {
  const columns = data.columns.filter((column) => [...filter.axes].every(([axis, value]) => column.axes[axis] === value));
  const words = filter.text.split(/\s+/);
  /** @param {number} status */
  const wanted = (status) => (filter.statuses.size ? filter.statuses.has(status) : status >= 0);
  /** @param {number} row */
  const rank = (row) => columns.reduce((best, column) => Math.min(best, urgency(column, row)), Infinity);
  const rows = (filter.rows ?? [...data.tests.keys()])
    .filter((row) => words.every((word) => data.tests[row].toLowerCase().includes(word)))
    .filter((row) => columns.some((column) => wanted(column.status[row])));

  const grid = byId("grid");
  view.columns = columns;
  view.rows = rows.map((row) => [rank(row), row]).sort(([a], [b]) => a - b).map(([, row]) => row);
  view.wide = columns.length * CELL_WIDTH.wide < grid.clientWidth * 0.62;
  view.drawn = "";
  grid.classList.toggle("wide", view.wide);
  grid.style.setProperty("--cell", `${view.wide ? CELL_WIDTH.wide : CELL_WIDTH.narrow}px`);
  grid.scrollTop = 0;
  byId("shown").textContent = `${count(rows.length, "test")} × ${count(columns.length, "configuration")}`;
  byId("grid-head").replaceChildren(make("div", "name"), ...columns.map(heading));
  byId("grid-body").style.height = `${rows.length * ROW_HEIGHT}px`;
  drawRows();
}

/** @param {Column} column */
function heading(column) {
  const values = varyingAxes.length ? varyingAxes.map((axis) => column.axes[axis]) : [column.place];
  const bad = column.flags.some((flags) => flags & FLAG.bad);
  const element = make("div", bad ? "heading bad" : "heading", values.join(view.wide ? "\n" : " · "));
  element.title = columnName(column);
  return element;
}

function drawRows() {
  const grid = byId("grid");
  // The range moves in steps, so that most scrolling redraws nothing.
  const first = Math.max(0, Math.floor(grid.scrollTop / ROW_HEIGHT / SPARE_ROWS) - 1) * SPARE_ROWS;
  const last = first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  if (view.drawn === `${first}-${last}`) return;
  view.drawn = `${first}-${last}`;
  const rows = view.rows.slice(first, last).map((row, offset) => {
    const name = make("div", "name", make("bdi", "", data.tests[row]));
    name.title = data.tests[row];
    const element = make("div", "row", name, ...view.columns.map((column) => cell(column, row)));
    element.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    return element;
  });
  byId("grid-body").replaceChildren(...rows);
}

/**
 * @param {Column} column
 * @param {number} row
 */
function cell(column, row) {
  if (column.status[row] < 0) return make("span", "cell");
  const status = data.statuses[column.status[row]];
  const className = `cell ${status}${column.flags[row] & FLAG.bad ? " bad" : ""}`;
  const element = button(className, view.wide ? status : GLYPHS[status], () => showDetail(column, row));
  element.title = `${status}: ${columnName(column)}`;
  return element;
}
