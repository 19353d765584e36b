// The panel that shows one result with its log.

const detailPanel = /** @type {HTMLDialogElement} */ (byId("detail"));

function setUpDetail() {
  detailPanel.addEventListener("click", (event) => event.target === detailPanel && detailPanel.close());
  detailPanel.addEventListener("close", () => {
    // The event comes late, and by then another result may be open.
    if (detailPanel.open) return;
    opened = null;
    writeAddress();
  });
}

/**
 * @param {Column} column
 * @param {number} row
 */
function showDetail(column, row) {
  const flags = column.flags[row];
  const close = button("link", "Close", () => detailPanel.close());
  const facts = [
    column.name,
    flags & FLAG.onDevice ? `ran on: ${column.place}` : "nothing ran on a device",
    duration(column.millis[row] / 1000),
    flags & FLAG.cached ? "cached build" : "",
    data.runs[column.run[row]].name,
  ];
  const panel = make(
    "div",
    "",
    make("div", "title", badge(data.statuses[column.status[row]]), make("h3", "", data.tests[row]), close),
    make("p", "faint", facts.filter(Boolean).join(" · ")),
    make("p", "", data.phrases[column.message[row]]),
  );
  const defect = column.defect[row];
  if (defect) {
    const id = data.phrases[defect];
    const description = data.defects.find((known) => known.id === id)?.description;
    panel.append(make("h4", "", "Known defect"), description ? `${id}: ${description}` : id);
  }

  const [diagnostic, reproduce, output] = column.logs[row] ?? [];
  if (diagnostic) panel.append(make("h4", "", "Diagnostic"), make("pre", "", diagnostic));
  if (reproduce) panel.append(make("h4", "", "Reproduce"), command(reproduce));
  if (output) panel.append(make("h4", "", "Output"), make("pre", "", output));
  if (flags & FLAG.hasLog && !column.logs[row]) {
    panel.append(make("p", "faint", "This log did not fit in the page. It is in the result file."));
  }
  detailPanel.replaceChildren(panel);
  detailPanel.showModal();
  opened = { column, row };
  writeAddress();
}
