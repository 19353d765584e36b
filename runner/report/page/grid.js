// The grid of tests by configurations. Only the rows in view are in the document.

const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
const CELL_WIDTH = { narrow: 24, wide: 104 };

/** For readers who cannot tell the colours apart. @type {Record<string, string>} */
const GLYPHS = {
  pass: "✓", flaky: "~", xfail: "○", unsupported: "–", built: "b", partial: "½",
  fail: "✕", timeout: "T", xpass: "P", error: "!", cancelled: "?",
};

const grid = byId("grid");

const view = { columns: data.columns, rows: /** @type {number[]} */ ([]), wide: false, drawn: "" };

/** The cell that the keyboard is on, as indexes into `view`. The whole grid is one stop for the Tab key. */
const cursor = { row: 0, column: 0 };

function setUpGrid() {
  grid.addEventListener("scroll", drawRows);
  grid.addEventListener("keydown", onGridKey);
  grid.style.setProperty("--row", `${ROW_HEIGHT}px`);
  addEventListener("resize", layOutGrid);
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

/**
 * The column with the most urgent result of a test.
 * @param {Column[]} columns
 * @param {number} row
 */
function mostUrgent(columns, row) {
  const present = columns.filter((column) => column.status[row] >= 0);
  return present.reduce((best, column) => (urgency(column, row) < urgency(best, row) ? column : best));
}

/**
 * @param {Column[]} columns
 * @param {number[]} rows Each has a result in one of the columns.
 */
function showGrid(columns, rows) {
  const ranked = rows.map((row) => [urgency(mostUrgent(columns, row), row), row]);
  view.columns = columns;
  view.rows = ranked.sort(([a], [b]) => a - b).map(([, row]) => row);
  Object.assign(cursor, { row: 0, column: 0 });
  grid.ariaRowCount = String(rows.length + 1);
  grid.scrollTop = 0;
  byId("grid-body").style.height = `${rows.length * ROW_HEIGHT}px`;
  layOutGrid();
}

function layOutGrid() {
  view.wide = view.columns.length * CELL_WIDTH.wide < grid.clientWidth * 0.45;
  view.drawn = "";
  grid.classList.toggle("wide", view.wide);
  grid.style.setProperty("--cell", `${view.wide ? CELL_WIDTH.wide : CELL_WIDTH.narrow}px`);
  byId("grid-head").replaceChildren(make("div", "name"), ...view.columns.map(heading));
  drawRows();
}

/** @param {KeyboardEvent} event */
function onGridKey(event) {
  if (!view.rows.length || event.altKey) return;
  const [column, row] = [view.columns[cursor.column], view.rows[cursor.row]];
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    if (column.status[row] >= 0) showDetail(column, row);
    return;
  }
  const page = Math.floor(heightOfRowsInView() / ROW_HEIGHT);
  /** @type {Partial<Record<string, [rows: number, columns: number]>>} */
  const steps = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-page, 0], PageDown: [page, 0], Home: [-Infinity, 0], End: [Infinity, 0],
  };
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  moveCursor(cursor.row + step[0], cursor.column + step[1]);
}

function heightOfRowsInView() {
  return grid.clientHeight - byId("grid-head").offsetHeight;
}

/**
 * @param {number} row
 * @param {number} column
 */
function moveCursor(row, column) {
  cursor.row = clamp(row, 0, view.rows.length - 1);
  cursor.column = clamp(column, 0, view.columns.length - 1);
  const width = view.wide ? CELL_WIDTH.wide : CELL_WIDTH.narrow;
  const [top, left] = [cursor.row * ROW_HEIGHT, cursor.column * width];
  const widthInView = grid.clientWidth - (byId("grid-head").firstElementChild?.clientWidth ?? 0);
  grid.scrollTop = clamp(grid.scrollTop, top + ROW_HEIGHT - heightOfRowsInView(), top);
  grid.scrollLeft = clamp(grid.scrollLeft, left + width - widthInView, left);
  view.drawn = "";
  drawRows();
  grid.focus({ preventScroll: true });
}

/** @param {Column} column */
function heading(column) {
  const values = varyingAxes.length ? varyingAxes.map((axis) => column.axes[axis]) : [column.place];
  const bad = column.flags.some((flags) => flags & FLAG.bad);
  const element = make("div", bad ? "heading bad" : "heading", values.join(view.wide ? "\n" : " · "));
  element.role = "columnheader";
  element.title = columnName(column);
  return element;
}

function drawRows() {
  // The range moves in steps, so that most scrolling redraws nothing.
  const first = Math.max(0, Math.floor(grid.scrollTop / ROW_HEIGHT / SPARE_ROWS) - 1) * SPARE_ROWS;
  const last = first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  if (view.drawn === `${first}-${last}`) return;
  view.drawn = `${first}-${last}`;
  const rows = view.rows.slice(first, last).map((row, offset) => {
    const name = make("div", "name", make("bdi", "", data.tests[row]));
    name.role = "rowheader";
    name.title = data.tests[row];
    name.addEventListener("click", () => openCell(first + offset, view.columns.indexOf(mostUrgent(view.columns, row))));
    const element = make("div", "row", name, ...view.columns.map((_, column) => cell(first + offset, column)));
    element.role = "row";
    element.ariaRowIndex = String(first + offset + 2);
    element.style.top = `${(first + offset) * ROW_HEIGHT}px`;
    return element;
  });
  byId("grid-body").replaceChildren(...rows);
  grid.setAttribute("aria-activedescendant", `cell-${cursor.row}-${cursor.column}`);
}

/**
 * @param {number} rowInView
 * @param {number} columnInView
 */
function openCell(rowInView, columnInView) {
  moveCursor(rowInView, columnInView);
  showDetail(view.columns[columnInView], view.rows[rowInView]);
}

/**
 * @param {number} rowInView
 * @param {number} columnInView
 */
function cell(rowInView, columnInView) {
  const [column, row] = [view.columns[columnInView], view.rows[rowInView]];
  const element = make("div", "cell");
  element.role = "gridcell";
  if (rowInView === cursor.row && columnInView === cursor.column) {
    element.id = `cell-${rowInView}-${columnInView}`;
    element.classList.add("cursor");
  }
  if (column.status[row] < 0) return element;
  const status = data.statuses[column.status[row]];
  element.classList.add("result", status);
  element.classList.toggle("bad", Boolean(column.flags[row] & FLAG.bad));
  element.textContent = view.wide ? status : GLYPHS[status];
  element.title = element.ariaLabel = `${status}: ${columnName(column)}`;
  element.addEventListener("click", () => openCell(rowInView, columnInView));
  return element;
}
