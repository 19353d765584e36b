//! What Catch2 and GoogleTest wrote about their cases.

use cudatest_toolchain::Framework;
use roxmltree::{Document, Node};

use crate::execute::frameworks::Listed;
use crate::execute::notes::Report;
use crate::suite::name::Unique;

/// How many of a case's failures are quoted. Its output has the others.
const QUOTED_FAILURES: usize = 20;

#[derive(Debug, PartialEq)]
pub enum CaseReport {
    Passed,
    Skipped(String),
    Failed(Report),
    /// The framework did not get as far as the end of the case.
    Missing,
}

/// `None` if the program wrote no listing.
pub fn listed(framework: Framework, xml: &str) -> Option<Vec<Listed>> {
    let document = Document::parse(xml).ok()?;
    let titles: Vec<String> = match framework {
        Framework::Catch2 => {
            let listing = Some(document.root_element()).filter(|root| root.has_tag_name("MatchingTests"))?;
            named(listing, "Name").map(text_of).collect()
        }
        Framework::Gtest => named(document.root(), "testcase").map(gtest_name).collect(),
    };
    let (count, mut names) = (titles.len(), Unique::default());
    Some(
        titles
            .into_iter()
            .enumerate()
            .map(|(place, title)| Listed { name: names.take(&title), title, place, count })
            .collect(),
    )
}

impl CaseReport {
    pub fn read(framework: Framework, case: &Listed, xml: &str) -> Self {
        let Ok(document) = Document::parse(xml) else { return Self::Missing };
        let report = match framework {
            Framework::Catch2 => {
                let is_it = |node: &Node| node.attribute("name").is_some_and(|name| one_line(name) == case.title);
                named(document.root(), "TestCase").find(is_it).map(of_catch2)
            }
            Framework::Gtest => {
                named(document.root(), "testcase").find(|node| gtest_name(*node) == case.title).map(of_gtest)
            }
        };
        report.unwrap_or(Self::Missing)
    }

    /// Each failure is its first line, which gives the place, and the lines that follow.
    fn failed(failures: Vec<(String, String)>) -> Self {
        let mut message =
            failures.first().map_or("its framework reports a failure".into(), |(first, _)| format!("{first:.300}"));
        if failures.len() > 1 {
            message += &format!(" (the first of {} failures)", failures.len());
        }
        let quote = |(first, rest): &(String, String)| format!("{first:.600}\n{rest:.2000}").trim_end().to_string();
        let detail = failures.iter().take(QUOTED_FAILURES).map(quote).collect::<Vec<_>>().join("\n");
        Self::Failed(Report { message, detail })
    }
}

fn named<'a, 'x>(node: Node<'a, 'x>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants().filter(move |inner| inner.has_tag_name(tag))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn text_of(node: Node) -> String {
    one_line(node.text().unwrap_or_default())
}

fn of_catch2(case: Node) -> CaseReport {
    let Some(result) = case.children().find(|node| node.has_tag_name("OverallResult")) else {
        return CaseReport::Missing;
    };
    if result.attribute("success") != Some("true") {
        return CaseReport::failed(case.descendants().filter_map(catch2_failure).collect());
    }
    match named(case, "Skip").next() {
        Some(skip) => CaseReport::Skipped(text_of(skip)),
        None => CaseReport::Passed,
    }
}

fn catch2_failure(node: Node) -> Option<(String, String)> {
    let is_in_an_expression = node.parent().is_some_and(|parent| parent.has_tag_name("Expression"));
    let child = |tag| node.children().find(|child| child.has_tag_name(tag)).map(text_of);
    let what = match node.tag_name().name() {
        // The CHECKED_IF macros only choose a branch.
        "Expression" if node.attribute("success") == Some("false") && !node.attribute("type")?.contains("CHECKED_") => {
            let original = child("Original")?;
            let assertion = node.attribute("type").map(|macro_name| format!("{macro_name}({original})"))?;
            match (child("Exception"), child("FatalErrorCondition"), child("Expanded")) {
                (Some(exception), ..) => format!("an exception at or after {assertion}: {exception}"),
                (_, Some(signal), _) => format!("{signal} after this line"),
                (.., Some(values)) if values != original => format!("{assertion} failed with {values}"),
                _ => format!("{assertion} failed"),
            }
        }
        "Exception" if !is_in_an_expression => format!("an exception: {}", text_of(node)),
        "Failure" | "FatalErrorCondition" if !is_in_an_expression => text_of(node),
        _ => return None,
    };
    let place = format!("{}:{}", node.attribute("filename").unwrap_or("?"), node.attribute("line").unwrap_or("?"));
    let sections =
        node.ancestors().filter(|outer| outer.has_tag_name("Section")).filter_map(|section| section.attribute("name"));
    let earlier = node.prev_siblings().skip(1).filter(Node::is_element);
    let remarks = earlier.take_while(|earlier| earlier.has_tag_name("Info")).map(text_of);
    let context =
        sections.map(|name| format!("  in the section {name}")).chain(remarks.map(|remark| format!("  with {remark}")));
    Some((format!("{place}: {what}"), context.collect::<Vec<_>>().join("\n")))
}

fn gtest_name(case: Node) -> String {
    let suite = case.parent().and_then(|suite| suite.attribute("name")).unwrap_or_default();
    format!("{suite}.{}", case.attribute("name").unwrap_or_default())
}

fn of_gtest(case: Node) -> CaseReport {
    // A message's first line is its place.
    let parts = |node: Node| {
        let message = node.attribute("message").unwrap_or_default();
        message
            .split_once('\n')
            .map(|(place, rest)| (place.to_string(), rest.to_string()))
            .unwrap_or((message.into(), String::new()))
    };
    let describe = |(place, words): (String, String)| (format!("{place}: {}", one_line(&words)), String::new());
    let failures: Vec<_> = named(case, "failure").map(parts).map(describe).collect();
    match (case.attribute("status"), case.attribute("result")) {
        _ if !failures.is_empty() => CaseReport::failed(failures),
        (Some("notrun"), _) => CaseReport::Skipped("it is disabled".into()),
        (_, Some("skipped")) => {
            CaseReport::Skipped(named(case, "skipped").map(|skip| one_line(&parts(skip).1)).collect())
        }
        (Some("run"), _) => CaseReport::Passed,
        _ => CaseReport::Missing,
    }
}
