//! The feature names that `REQUIRES:` and its kin test. They equal those of libcu++'s lit.

use crate::host::FLAG_FEATURES;
use crate::{Catalog, Compiler, Family, Sm, Std, Version};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// All that features depend on.
#[derive(Clone, Copy)]
pub(crate) struct Traits<'a> {
    pub compiler: Compiler,
    pub toolkit: Version,
    pub host: Option<HostTraits<'a>>,
    pub std: Std,
    pub sms: &'a [Sm],
    pub library: Version,
    pub profile: &'a str,
}

#[derive(Clone, Copy)]
pub(crate) struct HostTraits<'a> {
    pub family: Family,
    pub version: Version,
    pub glibc: Option<(u32, u32)>,
    pub flag_features: &'a [String],
}

impl Traits<'_> {
    pub fn features(&self) -> BTreeSet<String> {
        let mut features = vec![format!("c++{}", self.std), format!("profile-{}", self.profile)];
        features.extend(versioned("ctk", self.toolkit, 1..=2));
        features.extend(versioned("libcudacxx", self.library, 1..=3));
        let mut plain = vec!["libc++", "libcpp-no-rtti"];
        match self.compiler {
            Compiler::Nvcc => {
                features.extend(versioned("nvcc", self.toolkit, 0..=3));
                plain.push("no-aligned-allocation");
            }
            Compiler::ClangCuda => {}
            Compiler::Nvrtc => {
                features.extend(versioned("nvrtc", self.toolkit, 0..=2));
                plain.extend(["libcpp-no-exceptions", "thread-safety"]);
            }
        }
        if let Some(host) = &self.host {
            let is_compiler = self.compiler == Compiler::ClangCuda;
            features.extend(versioned(host.family.name(), host.version, 0..=2 + usize::from(is_compiler)));
            if is_compiler {
                features.extend_from_slice(host.flag_features);
            }
            if let Some((major, minor)) = host.glibc {
                features.extend(versioned("glibc", Version::new(major, minor, 0), 0..=2));
            }
            plain.extend(["linux", "long_tests", "c++filesystem-disabled", "dylib-has-no-filesystem"]);
        }
        if self.std < Std(17) {
            plain.extend(["libcpp-no-if-constexpr", "libcpp-no-structured-bindings", "libcpp-no-deduction-guides"]);
        }
        for sm in self.sms {
            let newer = [32, 60, 70, 80, 90].into_iter().filter(|&number| sm.number < number);
            features.extend(newer.map(|number| format!("pre-sm-{number}")));
            if (sm.number, sm.suffix) < (90, Some('a')) {
                plain.push("pre-sm-90a");
            }
        }
        features.into_iter().chain(plain.into_iter().map(String::from)).collect()
    }
}

/// `name`, `name-12`, `name-12.6` and `name-12.6.85`, for the given counts of version parts.
fn versioned(name: &str, version: Version, parts: RangeInclusive<usize>) -> Vec<String> {
    let all = [
        name.to_owned(),
        format!("{name}-{}", version.major),
        format!("{name}-{}", version.major_minor()),
        format!("{name}-{version}"),
    ];
    all[parts].to_vec()
}

/// Every feature that some configuration of the catalog has. Where the catalog does not state a part
/// of a version, as for a host's minor release, that part is 0.
pub fn feature_names(catalog: &Catalog) -> BTreeSet<String> {
    let flag_features = &FLAG_FEATURES.map(|(_, feature)| feature.to_owned());
    let toolkits = catalog.toolkit_releases();
    let (toolkit, library) = (toolkits[0].0, Version::new(3, 0, 0));
    let (std, sms, profile) = (Std(17), &[Sm::new(30)], crate::plan::DEFAULT_PROFILE);
    let base = Traits { compiler: Compiler::ClangCuda, toolkit, host: None, std, sms, library, profile };
    // Axes add their features independently, so varying one at a time reaches them all.
    let mut variants = Std::ALL.map(|std| Traits { std, ..base }).to_vec();
    variants.extend(catalog.profile.keys().map(|profile| Traits { profile, ..base }));
    for (toolkit, ..) in toolkits {
        variants.extend(Compiler::ALL.map(|compiler| Traits { compiler, toolkit, ..base }));
    }
    for family in Family::ALL {
        for (major, ..) in catalog.host_releases(family) {
            let host = HostTraits { family, version: Version::new(major, 0, 0), glibc: Some((2, 0)), flag_features };
            variants.push(Traits { host: Some(host), ..base });
        }
    }
    variants.iter().flat_map(Traits::features).collect()
}
