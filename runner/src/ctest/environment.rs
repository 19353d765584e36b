//! The properties `ENVIRONMENT` and `ENVIRONMENT_MODIFICATION`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

type Variables = BTreeMap<OsString, OsString>;

/// `settings` are `NAME=VALUE`, or a bare name to unset it. `modifications` are `NAME=OPERATION:VALUE`, and come second.
pub fn changed(
    mut variables: Variables,
    settings: &[String],
    modifications: &[String],
) -> Result<Vec<(OsString, OsString)>, String> {
    for setting in settings {
        match setting.split_once('=') {
            Some((name, value)) => variables.insert(name.into(), value.into()),
            None => variables.remove(OsStr::new(setting)),
        };
    }
    let unmodified = variables.clone();
    for modification in modifications {
        let malformed = || format!("has the unknown operation `{modification:.60}`");
        let (name, change) = modification.split_once('=').ok_or_else(malformed)?;
        let (operation, value) = change.split_once(':').ok_or_else(malformed)?;
        let (name, value) = (OsString::from(name), OsString::from(value));
        let old = variables.remove(&name).unwrap_or_default();
        let (list_kind, side) = operation.rsplit_once('_').unwrap_or_default();
        let separator = match list_kind {
            "string" => Some(""),
            "path_list" => Some(":"),
            "cmake_list" => Some(";"),
            _ => None,
        };
        let new = match (operation, separator.map(OsStr::new), side) {
            ("reset", ..) => unmodified.get(&name).cloned(),
            ("unset", ..) => None,
            ("set", ..) => Some(value),
            (_, Some(_), "append" | "prepend") if old.is_empty() => Some(value),
            (_, Some(separator), "append") => Some([old, value].join(separator)),
            (_, Some(separator), "prepend") => Some([value, old].join(separator)),
            _ => return Err(malformed()),
        };
        variables.extend(new.map(|value| (name, value)));
    }
    Ok(variables.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modifications_follow_the_settings_in_order() {
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let modifications = "A=path_list_prepend:x A=string_append:y B=set:2 B=reset: C=unset: D=cmake_list_append:a:b";
        let before = [("C".into(), "3".into()), ("E".into(), "4".into())].into();
        let after = changed(before, &words("A=a=1 B=1 E"), &words(modifications)).unwrap();
        assert_eq!(after, [("A", "x:a=1y"), ("B", "1"), ("D", "a:b")].map(|(name, value)| (name.into(), value.into())));
        assert!(changed(Variables::new(), &[], &words("A=add:1")).unwrap_err().contains("A=add:1"));
    }
}
