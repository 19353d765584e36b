//! The HTML page in a real browser.

use serde_json::json;

use super::browser::Browser;
use super::*;

const MARKUP: &str = "</script><img src=x onerror=\"document.title='forged'\">";

/// 40 configurations by 3,500 tests.
fn matrix() -> impl Iterator<Item = Vec<u8>> {
    let configs = ["12.0", "12.6", "12.9", "13.0"].into_iter().flat_map(|ctk| (5..15).map(move |gcc| (ctk, gcc)));
    configs.map(|(ctk, gcc)| {
        let mut script = Script::job(&format!("{ctk}-{gcc}"), Mode::Run).config(ctk, &format!("gcc-{gcc}"));
        script.end.as_mut().unwrap().seconds = 3500.0;
        for number in 0..3500 {
            let test = format!("t{number:04}.cpp");
            script = match number {
                2000..2003 if gcc == 7 => script.compile_error(&test, MARKUP),
                30 => script.with(&test, Status::Xfail, |result| result.defect = Some("lost-update".into())),
                40 => script.with(&test, Status::Pass, |result| result.seconds = 99.0),
                _ => script.with(&test, Status::Pass, |result| result.start = number.into()),
            };
        }
        script.stored()
    })
}

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn the_page_works_in_a_browser() {
    let written = Written::merging(matrix(), None);
    let mut browser = Browser::open(&written, 1500);
    let opened_in = browser.ask("Math.round(performance.now())");
    println!("opened in {opened_in} ms, slowest step {} ms", browser.ask("Math.round(checkPage())"));
}

/// Two runs, 20 minutes apart, of 100 tests with long names. Under gcc-7 one fails with a long line.
fn two_runs() -> Written {
    let run = |(index, host): (usize, &str)| {
        let mut script = Script::job(host, Mode::Run).config("13.0", host);
        script.start.started += 1200.0 * index as f64;
        for number in 0..100 {
            let test = format!("{}t{number:02}.cpp", "some_folder/".repeat(5));
            script = match number {
                7 if host == "gcc-7" => script.compile_error(&test, &"very_long_name".repeat(20)),
                8 => script.with(&test, Status::Xfail, |result| {
                    (result.defect, result.defect_description) =
                        (Some("lost-update".into()), "it drops the carry".into());
                }),
                _ => script.result(&test, Status::Pass),
            };
        }
        script.stored()
    };
    Written::merging(["gcc-7", "gcc-8"].into_iter().enumerate().map(run), None)
}

const SHOWN: &str = "byId('shown').textContent";
const OPEN_RESULT: &str = "all('#detail[open] h3').map((title) => title.textContent.slice(-7)).join()";
/// What the controls and the grid show.
const VIEW: &str =
    "[searchField.value, all('select')[0].value, all('#statuses [aria-pressed=true]').length, rowNames().length]";

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn the_view_survives_a_reload_and_going_back() {
    let written = two_runs();
    let mut browser = Browser::open(&written, 1500);
    browser.ask("enter('#search', 't0'); enter('select', 'gcc-7'); press('.chip.fail'); press('#grid .fail')");
    let view = json!(["t0", "gcc-7", 1, 1]);
    let address = browser.ask("location.href");
    browser.load("Page.reload", json!({}));
    assert_eq!((browser.ask(VIEW), browser.ask(OPEN_RESULT)), (view.clone(), json!("t07.cpp")));

    browser.load("Page.navigate", json!({"url": "about:blank"}));
    let history = browser.call("Page.getNavigationHistory", json!({}));
    let previous = &history["entries"][history["currentIndex"].as_u64().unwrap() as usize - 1];
    browser.load("Page.navigateToHistoryEntry", json!({"entryId": previous["id"]}));
    assert_eq!(browser.ask(VIEW), view);

    browser.load("Page.navigate", json!({"url": "about:blank"}));
    browser.load("Page.navigate", json!({"url": address}));
    assert_eq!((browser.ask(VIEW), browser.ask(OPEN_RESULT)), (view, json!("t07.cpp")));
}

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn counts_filters_and_names_lead_where_they_say() {
    let written = two_runs();
    let mut browser = Browser::open(&written, 1500);
    assert_eq!(browser.ask("all('h1')[0].innerText.includes('1 failure')"), true);
    let chips = "all('#statuses .chip').map((chip) => chip.textContent.slice(2))";
    assert_eq!(browser.ask(chips), json!(["pass 197", "xfail 2", "fail 1"]));
    browser.ask("enter('select', 'gcc-8'); press('.chip.xfail')");
    assert_eq!(browser.ask(chips), json!(["pass 99", "xfail 1", "fail 0"]));

    browser.ask("enter('#search', 'no such test'); press('#causes p .link')");
    assert_eq!(browser.ask(SHOWN), "1 test × 2 configurations");
    browser.ask("enter('#search', 'no such test'); press('#clear')");
    assert_eq!(browser.ask(SHOWN), "100 tests × 2 configurations");

    browser.ask("press('#grid-body .name')");
    assert_eq!(browser.ask(OPEN_RESULT), "t07.cpp");
    assert_eq!(browser.ask("all('#detail .badge')[0].textContent"), "fail");
    browser.ask("press('#detail .title button'); press('#grid .xfail')");
    assert_eq!(browser.ask("detailPanel.innerText.includes('lost-update: it drops the carry')"), true);
}

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn arrow_keys_move_in_the_grid_and_tab_leaves_it() {
    let written = two_runs();
    let mut browser = Browser::open(&written, 1500);
    browser.ask("all('#statuses .chip').at(-1).focus()");
    browser.press_keys(&["Tab"]);
    assert_eq!(browser.ask("document.activeElement.id"), "grid");
    browser.press_keys(&["End", "ArrowUp", "ArrowRight", "Enter"]);
    assert_eq!(browser.ask(OPEN_RESULT), "t98.cpp");
    assert_eq!(browser.ask("detailPanel.innerText.includes('gcc-8')"), true);
    browser.press_keys(&["Escape"]);
    let is_in_view = "(([cell, box]) => cell.top >= box.top && cell.bottom <= box.bottom + 1)";
    assert_eq!(
        browser.ask(&format!("{is_in_view}(all('#grid, .cursor').reverse().map((e) => e.getBoundingClientRect()))")),
        true
    );
    browser.press_keys(&["Tab"]);
    assert_eq!(browser.ask("document.activeElement.closest('section').id"), "defects");
}

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn the_page_is_readable_on_a_phone_and_with_runs_far_apart() {
    let written = two_runs();
    let mut browser = Browser::open(&written, 375);
    let overflowing = "all('html, pre, .list, .card, dialog').filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.outerHTML.slice(0, 80))";
    assert_eq!(browser.ask(overflowing), json!([]));
    browser.ask("press('#grid .fail')");
    assert_eq!(browser.ask(overflowing), json!([]));

    // Each run takes half of the time in which anything ran.
    let painted = "all('canvas').map((canvas, run) => {
        drawBand(canvas, run);
        const alphas = canvas.getContext('2d').getImageData(0, 0, canvas.width, 1).data.filter((_, at) => at % 4 === 3);
        return Math.round((10 * alphas.filter(Boolean).length) / canvas.width);
    })";
    assert_eq!(browser.ask(painted), json!([5, 5]));
}

#[test]
#[ignore = "needs Chromium, on PATH or in CHROMIUM"]
fn the_page_lists_the_changes_since_the_baseline() {
    let (then, now) = super::baseline::one_of_each();
    let written = super::baseline::compare(then, now);
    let mut browser = Browser::open(&written, 1500);
    let groups = browser.ask("all('#comparison details').map((card) => [...card.querySelectorAll('h3, td:first-child')].map((e) => e.textContent))");
    assert_eq!(
        groups,
        json!([
            ["New failures", "breaks"],
            ["Vanished tests", "deleted"],
            ["Fixed tests", "mended"],
            ["Old failures", "old"]
        ])
    );
    browser.ask("press('#comparison .link')");
    assert_eq!(browser.ask(OPEN_RESULT), "breaks");
}
