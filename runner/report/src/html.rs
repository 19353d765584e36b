//! One self-contained HTML page: the files in `page/`, and the results as JSON that its script draws.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;
use serde_json::{Value, json};

use crate::comparison::Comparison;
use crate::event::{ChangeKind, Status};
use crate::explain::AXES;
use crate::ledger::Cell;
use crate::report::Report;
use crate::text;

const TEMPLATE: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");
const SCRIPT: &str = concat!(
    include_str!("../page/common.js"),
    include_str!("../page/detail.js"),
    include_str!("../page/grid.js"),
    include_str!("../page/filters.js"),
    include_str!("../page/timeline.js"),
    include_str!("../page/page.js"),
);

/// What all logs share, so that the page opens quickly however much failed.
const LOG_BUDGET: usize = 16_000_000;
const LOG_LIMITS: (usize, usize) = (2000, 64 << 10);
const CAUSES_SHOWN: usize = 500;
const CHANGES_SHOWN: usize = 2000;
const SLOWEST_SHOWN: usize = 100;

/// A column as one array for each field, with an element for each test. `page/common.js` has the types of all the data.
#[derive(Default, Serialize)]
struct Column {
    name: String,
    place: String,
    axes: Vec<String>,
    /// -1 where the test is not part of the column.
    status: Vec<i8>,
    flags: Vec<u8>,
    millis: Vec<u32>,
    start: Vec<u32>,
    run: Vec<u32>,
    message: Vec<u32>,
    defect: BTreeMap<usize, u32>,
    logs: BTreeMap<usize, [String; 3]>,
}

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    overview: Value,
    columns: Vec<Column>,
}

pub fn render(report: &Report) -> io::Result<String> {
    let mut rows = vec![0; report.order.len()];
    for (row, &test) in report.order.iter().enumerate() {
        rows[test] = row;
    }
    let mut columns: Vec<Column> = (0..report.columns.len()).map(|index| column(report, index)).collect();
    add_logs(report, &rows, &mut columns)?;
    // Only `<` can end the element that holds the data.
    let data = serde_json::to_string(&Data { overview: overview(report, &rows)?, columns })?.replace('<', "\\u003c");
    let page = TEMPLATE.replace("{{verdict}}", report.verdict()).replace("/*style*/", STYLE);
    Ok(page.replace("/*script*/", SCRIPT).replace("{{data}}", &data))
}

fn overview(report: &Report, rows: &[usize]) -> io::Result<Value> {
    let ledger = report.ledger;
    let rows_of = |tests: &[usize]| tests.iter().map(|&test| rows[test]).collect::<Vec<_>>();
    let mut causes = Vec::new();
    for failures in report.causes.iter().take(CAUSES_SHOWN) {
        let cause = report.cause(failures)?;
        causes.push(json!({
            "status": failures[0].cell.status,
            "headline": text::printable(&cause.headline),
            "extent": text::printable(&cause.extent),
            "diagnostic": text::printable(&text::clip(&cause.log.diagnostic, 4000)),
            "reproduce": text::printable(&cause.log.reproduce),
            "rows": rows_of(&cause.tests),
        }));
    }
    let problems = ledger.problems.0.iter().map(|problem| {
        let subjects: Vec<_> = problem.subjects.iter().map(|subject| text::printable(&subject.describe())).collect();
        let output = text::printable(&text::clip(&problem.output, 8000));
        json!({"what": text::printable(&problem.what), "subjects": subjects, "output": output})
    });
    let defects = report.defects().into_iter().map(|defect| {
        let rows = rows_of(&defect.tests);
        let [id, description, extent] = [defect.id, defect.description, &defect.extent].map(text::printable);
        json!({"id": id, "description": description, "extent": extent, "rows": rows})
    });
    let started = report.started();
    let runs = ledger.runs.iter().map(|run| {
        json!({
            "name": text::printable(&run.name()),
            "start": run.start.started - started,
            "seconds": run.seconds(),
            "sound": run.is_complete() && !run.has_config_error,
        })
    });
    Ok(json!({
        "started": started,
        "seconds": report.seconds(),
        "cache": report.cache(),
        "failures": report.totals.bad,
        "comparison": report.comparison.as_ref().map(|comparison| changes(report, comparison)),
        "statuses": Status::ALL,
        "totals": Status::ALL.map(|status| report.totals.of(status)),
        "axes": AXES,
        "tests": report.order.iter().map(|&test| text::printable(&report.test_name(test))).collect::<Vec<_>>(),
        "phrases": ledger.phrases.all.iter().map(|phrase| text::printable(phrase)).collect::<Vec<_>>(),
        "problems": problems.collect::<Vec<_>>(),
        "causes": causes,
        "causeCount": report.causes.len(),
        "defects": defects.collect::<Vec<_>>(),
        "slowest": report.slowest(SLOWEST_SHOWN).iter().map(|at| [at.column, rows[at.test]]).collect::<Vec<_>>(),
        "runs": runs.collect::<Vec<_>>(),
    }))
}

fn changes(report: &Report, comparison: &Comparison) -> Value {
    let groups = ChangeKind::ALL.map(|kind| {
        let lines = comparison.lines(kind, report);
        let shown = lines.iter().take(CHANGES_SHOWN);
        let shown: Vec<_> =
            shown.map(|line| [&line.test, &line.detail, &line.place()].map(|cell| text::printable(cell))).collect();
        json!({"kind": kind, "heading": kind.heading(), "count": lines.len(), "lines": shown})
    });
    let gaps: Vec<_> = comparison.gaps.iter().map(|gap| text::printable(gap)).collect();
    json!({"tally": comparison.tally(), "gaps": gaps, "groups": groups})
}

fn column(report: &Report, index: usize) -> Column {
    let shown = &report.columns[index];
    let mut column = Column {
        name: text::printable(&shown.name),
        place: text::printable(&shown.column.place()),
        axes: shown.coordinates.iter().map(|value| text::printable(value)).collect(),
        ..Column::default()
    };
    let absent = Cell::default();
    for (row, &test) in report.order.iter().enumerate() {
        let present = shown.column.cell(test);
        let cell = present.unwrap_or(&absent);
        column.status.push(present.map_or(-1, |cell| cell.status as i8));
        let on_device = cell.device != absent.device;
        let flags = [cell.bad, cell.cached, on_device, cell.log.is_some()];
        column.flags.push(flags.iter().enumerate().map(|(bit, &set)| u8::from(set) << bit).sum());
        column.millis.push((cell.seconds * 1000.0) as u32);
        column.start.push((cell.start * 1000.0) as u32);
        column.run.push(cell.run);
        column.message.push(cell.message.0);
        if cell.defect != absent.defect {
            column.defect.insert(row, cell.defect.0);
        }
    }
    column
}

/// Spends the budget on the first failure of each cause, then on the other failures, then on the rest.
fn add_logs(report: &Report, rows: &[usize], columns: &mut [Column]) -> io::Result<()> {
    let with_log = || report.entries().filter(|entry| entry.cell.log.is_some());
    let limit = (LOG_BUDGET / with_log().count().max(1)).clamp(LOG_LIMITS.0, LOG_LIMITS.1);
    let firsts = report.causes.iter().take(CAUSES_SHOWN).map(|failures| (failures[0], limit.max(16_000)));
    let others = with_log().filter(|entry| entry.cell.bad).chain(with_log().filter(|entry| !entry.cell.bad));
    let mut spent = 0;
    for (entry, limit) in firsts.chain(others.map(|entry| (entry, limit))) {
        if spent > LOG_BUDGET {
            break;
        }
        let log = report.ledger.logs.load(entry.cell.log)?;
        columns[entry.column].logs.entry(rows[entry.test]).or_insert_with(|| {
            let diagnostic = text::printable(&text::clip(&log.diagnostic, limit));
            let texts = [diagnostic, text::printable(&log.reproduce), log.attempts(limit)];
            spent += texts.iter().map(String::len).sum::<usize>();
            texts
        });
    }
    Ok(())
}
