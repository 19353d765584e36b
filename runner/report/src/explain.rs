//! Finds the axis values that set the configurations with a failure apart from those without.

use std::collections::BTreeSet;

use crate::event::Mode;
use crate::ledger::Column;

pub const AXES: [&str; 9] = ["compiler", "toolkit", "host", "std", "sm", "library", "profile", "device", "arch"];

const NO_HOST: &str = "no host compiler";

/// A column's value on each of `AXES`, in words that need no heading.
pub type Coordinates = [String; AXES.len()];

pub fn coordinates(column: &Column) -> Coordinates {
    let Some(axes) = &column.axes else { return std::array::from_fn(|_| column.key.config.clone()) };
    [
        axes.compiler.clone(),
        format!("toolkit {}", axes.ctk),
        axes.host.clone().unwrap_or_else(|| NO_HOST.to_owned()),
        format!("C++{}", axes.std),
        format!("sm_{}", axes.sm),
        axes.library.as_ref().map_or_else(|| "the toolkit's libcu++".to_owned(), |name| format!("libcu++ {name}")),
        format!("profile {}", axes.profile),
        if column.key.mode == Mode::Build { "builds".to_owned() } else { column.place() },
        column.key.arch.clone(),
    ]
}

/// `spared` are the configurations in which the same tests had the chance to fail in this way, and did not.
pub fn explain(hit: &[&Coordinates], spared: &[&Coordinates]) -> String {
    let Some(&first) = hit.first() else { return String::new() };
    if spared.is_empty() {
        return if hit.len() == 1 { String::new() } else { "every configuration that tried it".to_owned() };
    }
    let shared: Vec<usize> = (0..AXES.len())
        .filter(|&axis| hit.iter().all(|other| other[axis] == first[axis]))
        .filter(|&axis| spared.iter().any(|other| other[axis] != first[axis]))
        .collect();
    let spared_with = |axes: &[usize]| spared.iter().filter(|other| axes.iter().all(|&a| other[a] == first[a])).count();
    let words = |axes: &[usize]| conjunction(axes.iter().map(|&axis| first[axis].as_str()).collect());

    if spared_with(&shared) == 0 {
        // If two values always occur together, either could be to blame, so both are named.
        let mut needed: Vec<usize> = shared.iter().copied().filter(|&axis| spared_with(&[axis]) == 0).collect();
        if needed.is_empty() {
            needed = shared.clone();
            for axis in shared.iter().rev() {
                let without: Vec<usize> = needed.iter().copied().filter(|other| other != axis).collect();
                if spared_with(&without) == 0 {
                    needed = without;
                }
            }
        }
        return format!("{} {}", if hit.len() == 1 { "only" } else { "all of" }, words(&needed));
    }
    let deciding_values = (0..AXES.len()).filter_map(|axis| {
        let values: BTreeSet<&str> = hit.iter().map(|other| other[axis].as_str()).collect();
        spared.iter().all(|other| !values.contains(other[axis].as_str())).then_some(values)
    });
    match deciding_values.min_by_key(BTreeSet::len) {
        Some(values) => format!("all of {}", Vec::from_iter(values).join(", ")),
        None if shared.is_empty() => format!("{} of {} configurations", hit.len(), hit.len() + spared.len()),
        None => format!("only {} ({} of {})", words(&shared), hit.len(), hit.len() + spared_with(&shared)),
    }
}

fn conjunction(mut values: Vec<&str>) -> String {
    if values.contains(&"nvrtc") {
        values.retain(|&value| value != NO_HOST);
    }
    match values.split_first() {
        Some((first, rest @ [_, ..])) => format!("{first} with {}", rest.join(" and ")),
        _ => values.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Explains a failure of the configurations that `fails` picks from toolkits x hosts x standards.
    fn explained(fails: impl Fn(&str, &str, &str) -> bool) -> String {
        let mut all = Vec::new();
        for ctk in ["toolkit 12.0", "toolkit 13.0"] {
            for host in ["gcc-7", "gcc-8", "gcc-12"] {
                for std in ["C++14", "C++17"] {
                    all.push(["nvcc", ctk, host, std, "", "", "", "", ""].map(String::from));
                }
            }
        }
        let (hit, spared): (Vec<_>, Vec<_>) = all.iter().partition(|c| fails(&c[1], &c[2], &c[3]));
        explain(&hit, &spared)
    }

    #[test]
    fn the_fewest_values_that_decide_are_named() {
        assert_eq!(explained(|ctk, _, _| ctk == "toolkit 12.0"), "all of toolkit 12.0");
        assert_eq!(explained(|_, host, std| host == "gcc-7" && std == "C++14"), "all of gcc-7 with C++14");
        assert_eq!(explained(|_, host, _| host != "gcc-12"), "all of gcc-7, gcc-8");
        assert_eq!(explained(|_, _, _| true), "every configuration that tried it");
    }

    #[test]
    fn a_value_that_does_not_decide_is_not_claimed_to() {
        let odd = |ctk: &str, std: &str| (ctk == "toolkit 12.0") == (std == "C++14");
        assert_eq!(explained(|ctk, host, std| host == "gcc-7" && odd(ctk, std)), "only gcc-7 (2 of 4)");
        assert_eq!(explained(|ctk, _, std| odd(ctk, std)), "6 of 12 configurations");
    }
}
