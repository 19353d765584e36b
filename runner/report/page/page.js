// Fills the page's sections.

const CAUSES_AT_FIRST = 8;

function showHeader() {
  const results = data.totals.reduce((sum, total) => sum + total, 0);
  const facts = [
    `${count(results, "result")} in ${count(data.columns.length, "configuration")}`,
    data.runs.length > 1 ? count(data.runs.length, "run") : "",
    duration(data.seconds),
    data.runs.length ? new Date(data.started * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "",
    data.cache ? `cache: ${data.cache}` : "",
  ];
  byId("failures").textContent = count(data.failures, data.comparison ? "new failure" : "failure");
  byId("failures").hidden = !data.failures;
  byId("facts").textContent = facts.filter(Boolean).join(" · ");
  data.totals.forEach((total, status) => {
    if (!total) return;
    const share = make("span", data.statuses[status]);
    share.style.flexGrow = String(total);
    share.title = `${total} ${data.statuses[status]}`;
    byId("shares").append(share);
  });
}

/**
 * @param {string} status
 * @param {string} headline
 * @param {string} extent
 * @param {Node[]} body
 */
function foldingCard(status, headline, extent, ...body) {
  const summary = make("summary", "", badge(status), make("h3", "", headline), make("span", "faint", extent));
  return make("details", `card ${status}`, summary, make("div", "body", ...body));
}

function problemCards() {
  return data.problems.map(({ what, subjects, output }) => {
    const list = make("ul", "", ...subjects.map((subject) => make("li", "", subject)));
    const extent = subjects.length > 1 ? `${subjects[0]} and ${subjects.length - 1} more` : subjects[0];
    return foldingCard("error", what, extent, list, ...(output ? [make("pre", "", output)] : []));
  });
}

function causeCards() {
  const cards = data.causes.map((cause, index) => {
    const tests = cause.rows.slice(0, 3).map((row) => data.tests[row]).join(", ");
    const more = cause.rows.length > 3 ? ` and ${cause.rows.length - 3} more` : "";
    const show = button("link", "Show in the grid", () => showOnly(`cause ${index + 1}`));
    const card = foldingCard(
      cause.status,
      cause.headline,
      cause.extent,
      ...(cause.diagnostic ? [make("pre", "", cause.diagnostic)] : []),
      ...(cause.reproduce ? [command(cause.reproduce)] : []),
      make("p", "faint", `${tests}${more} · `, show),
    );
    card.open = index === 0;
    card.hidden = index >= CAUSES_AT_FIRST;
    return card;
  });
  if (cards.length <= CAUSES_AT_FIRST) return cards;
  const which = cards.length < data.causeCount ? `the widest ${cards.length} of` : "all";
  const rest = button("link", `Show ${which} ${count(data.causeCount, "cause")}`, () => {
    for (const card of cards) card.hidden = false;
    rest.remove();
  });
  return [...cards, rest];
}

/** @param {HTMLTableCellElement[][]} rows */
function table(rows) {
  const body = make("tbody", "", ...rows.map((cells) => make("tr", "", ...cells)));
  return rows.length ? [make("div", "card list", make("table", "", body))] : [];
}

/** @param {string} test */
function linkToResult(test) {
  const row = data.tests.indexOf(test);
  const hasResult = data.columns.some((column) => column.status[row] >= 0);
  return hasResult ? button("link", test, () => showDetail(mostUrgent(data.columns, row), row)) : make("code", "", test);
}

function comparisonCards() {
  if (!data.comparison) return [];
  const { tally, gaps, groups } = data.comparison;
  const cards = groups.filter((group) => group.count).map((group) => {
    const rows = group.lines.map(([test, detail, place]) => [
      make("td", "", linkToResult(test)),
      make("td", "", detail),
      make("td", "faint", place),
    ]);
    const shown = count(group.count, "test") + (rows.length < group.count ? `, of which ${rows.length} are listed` : "");
    const summary = make("summary", "", make("h3", "", group.heading), make("span", "faint", shown));
    const card = make("details", `card ${group.kind}`, summary, ...table(rows));
    card.open = group.kind !== "old-failure";
    return card;
  });
  return [make("p", "", tally), ...gaps.map((gap) => make("p", "faint", `Not compared: ${gap}`)), ...cards];
}

function defectRows() {
  return data.defects.map(({ id, description, extent }) => [
    make("td", "", button("link", id, () => showOnly(`defect ${id}`))),
    make("td", "", description),
    make("td", "faint", extent),
  ]);
}

function slowestRows() {
  return data.slowest.map(([index, row]) => {
    const column = data.columns[index];
    return [
      make("td", "number", duration(column.millis[row] / 1000)),
      make("td", "", button("link", data.tests[row], () => showDetail(column, row))),
      make("td", "faint", columnName(column)),
      make("td", "number", badge(data.statuses[column.status[row]])),
    ];
  });
}

showHeader();
const contents = {
  problems: problemCards(),
  comparison: comparisonCards(),
  causes: causeCards(),
  defects: table(defectRows()),
  slowest: table(slowestRows()),
};
for (const [id, nodes] of Object.entries(contents)) {
  byId(id).append(...nodes);
  byId(id).hidden = !nodes.length;
}
byId("results").hidden = !data.columns.length;
byId("timeline").hidden = !data.runs.length;
for (const section of document.querySelectorAll("section:not([hidden])")) {
  // The address holds the filters, so these are no links.
  byId("contents").append(button("link", section.querySelector("h2")?.textContent ?? "", () => section.scrollIntoView()));
}
setUpDetail();
setUpGrid();
setUpFilters();
setUpTimeline();
