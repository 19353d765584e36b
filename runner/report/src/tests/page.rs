//! The HTML page in a real browser, at 40 configurations by 3,500 tests.

use std::env;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use super::*;

const MARKUP: &str = "</script><img src=x onerror=\"document.title='forged'\">";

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
    let driven = written.read("page.html") + "<script>" + include_str!("page.js") + "</script>";
    fs::write(written.path("driven.html"), driven).unwrap();

    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--window-size=1500,1000"]);
    chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND");
    // Chromium refuses to start as root with its sandbox on.
    if written.folder.path().metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", written.path("profile").display()));
    let output = chromium.arg("--dump-dom").arg(written.path("driven.html")).output().expect("Chromium starts");
    let document = String::from_utf8_lossy(&output.stdout);
    println!("{document:.2000}");
    assert!(document.contains("<body>all checks passed"), "{}", String::from_utf8_lossy(&output.stderr));
}
