//! Planning from the catalog alone.

use cudatest_toolchain::{Axes, Catalog, Error, Plan, Sm, SmSet, plan};

/// Axes from words such as `ctk=12.0,12.6`.
fn axes(text: &str) -> Axes {
    fn values<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str, key: &str) -> Vec<T> {
        let lists = text.split(' ').filter_map(|word| word.strip_prefix(key));
        lists.flat_map(|list| list.split(',')).map(|value| value.parse().unwrap()).collect()
    }
    Axes {
        compilers: values(text, "compiler="),
        ctks: values(text, "ctk="),
        hosts: values(text, "host="),
        stds: values(text, "std="),
        sms: values(text, "sm="),
        libraries: values(text, "library="),
        profiles: values(text, "profile="),
    }
}

fn ids(plan: &Plan) -> String {
    plan.combinations.iter().map(|combination| combination.id()).collect::<Vec<_>>().join(" ")
}

fn catalog(text: &[u8]) -> Result<Catalog, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("toolchains.toml"), text).unwrap();
    Catalog::load(&folder.path().join("deep/below"))
}

#[test]
fn what_is_not_named_is_chosen_to_fit() {
    for (asked, expected) in [
        ("", "nvcc-13.0_gcc-13_c++17_sm90"),
        ("compiler=clang-cuda", "clang-cuda-12.6_clang-19_c++17_sm90"),
        ("compiler=nvrtc host=gcc-9,gcc-12", "nvrtc-13.0_c++17_sm90"),
        ("ctk=12.0", "nvcc-12.0_gcc-12_c++17_sm90"),
        ("sm=70", "nvcc-12.9_gcc-13_c++17_sm70"),
        ("std=c++14", "nvcc-12.9_gcc-13_c++14_sm90"),
        ("host=clang++-21", "nvcc-13.2_clang-21_c++17_sm90"),
        ("ctk=13.3", "nvcc-13.3_gcc-13_c++17_sm90"),
        ("ctk=12.2 host=clang-16", "nvcc-12.2_clang-16_c++17_sm90"),
        ("compiler=clang-cuda ctk=13.0 host=clang-23 sm=121f", "clang-cuda-13.0_clang-23_c++17_sm121f"),
        // Newer than all that the catalog lists.
        ("ctk=13.9 host=gcc-29 sm=130", "nvcc-13.9_gcc-29_c++17_sm130"),
        ("ctk=12.6 host=gcc-9 std=min,max", "nvcc-12.6_gcc-9_c++11_sm90 nvcc-12.6_gcc-9_c++17_sm90"),
        ("std=all,17", "nvcc-13.0_gcc-13_c++17_sm90 nvcc-13.0_gcc-13_c++20_sm90"),
        ("ctk=12.6 std=min library=3.0.1", "nvcc-12.6_gcc-13_c++17_sm90_libcudacxx-3.0.1"),
        ("sm=sm_90a;75-virtual profile=debug", "nvcc-13.0_gcc-13_c++17_sm75v-90a_debug"),
        ("compiler=clang-cuda ctk=12.0 host=clang-19", "clang-cuda-12.0_clang-19_c++17_sm90"),
    ] {
        assert_eq!(ids(&plan(&Catalog::built_in(), &axes(asked)).unwrap()), expected, "{asked}");
    }
}

#[test]
fn a_product_drops_what_cannot_exist() {
    let plan = plan(&Catalog::built_in(), &axes("ctk=12.0,12.6 host=gcc-13")).unwrap();
    assert_eq!(ids(&plan), "nvcc-12.6_gcc-13_c++17_sm90");
    assert_eq!(plan.dropped[0].to_string(), "nvcc 12.0 + gcc-13: nvcc of toolkit 12.0 accepts gcc 6 to 12, not gcc-13");
}

#[test]
fn asking_only_for_the_impossible_is_a_usage_error() {
    for (asked, cause) in [
        ("ctk=13.0 sm=70", "has no sm_70"),
        ("sm=91", "has no sm_91"),
        ("ctk=11.8 sm=90a", "needs toolkit 12.0"),
        ("ctk=13.0 std=14", "libcu++ of toolkit 13.0 accepts C++17"),
        ("host=gcc-9 std=20", "gcc-9 accepts C++11 to C++17"),
        ("compiler=clang-cuda host=gcc-12", "must be a clang"),
        ("compiler=clang-cuda host=clang-19 ctk=13.0", "toolkits 11.1 to 12.9"),
        ("compiler=clang-cuda host=clang-19 ctk=12.9 sm=100", "up to sm_90a"),
        ("compiler=clang-cuda host=clang-21 ctk=12.9 sm=100f", "no family targets"),
        ("ctk=12.7", "unknown toolkit"),
        ("library=2.4..3.0", "name each release"),
        ("host=msvc-14.39", "MSVC is not supported"),
        ("profile=debugg", "did you mean `debug`"),
        ("library=nonsense", "unknown library"),
    ] {
        let error = plan(&Catalog::built_in(), &axes(asked)).and_then(Plan::require_some).unwrap_err();
        assert!(error.to_string().contains(cause) && error.exit_code() == 2, "{asked}: {error}");
    }
}

#[test]
fn a_projects_file_overrides_key_by_key() {
    let own = b"\xef\xbb\xbf# caf\xe9\r\n[default]\r\nstd = 20\r\n[ctk.'12.0']\r\ngcc = [6, 13]\r\n\
        [host.mine]\r\npath = 'bin/c++'\r\nfamily = 'gcc'\r\nversion = '13.1'\r\n[profile.fast]\r\nnvcc = ['-O3']\r\n";
    let asked = axes("compiler=nvcc,nvrtc ctk=12.0 host=mine sm=90,100 profile=fast");
    let plan = plan(&catalog(own).unwrap(), &asked).unwrap();
    assert_eq!(ids(&plan), "nvcc-12.0_mine_c++20_sm90_fast");
    assert!(plan.dropped.iter().any(|dropped| dropped.reason == "the profile has no flags for nvrtc"));
}

#[test]
fn a_broken_file_is_named_with_the_place() {
    for (text, message) in [
        ("\n[ctk.'12.0']\ngc = [6, 13]", "toolchains.toml:3: unknown field `gc`"),
        ("[default]\nstd = 18", "toolchains.toml:2: unknown C++ dialect `18`"),
        ("[host.mine]\nflags = []", "[host.mine] needs a `path`"),
        ("[profile.'../x']", "a name starts with a letter"),
        ("[gpu]\n'a b' = 90", "a name starts with a letter"),
        ("format = 2", "reads `format = 1` only"),
    ] {
        let error = catalog(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(message) && error.exit_code() == 2, "{text}: {error}");
    }
}

#[test]
fn code_runs_on_the_gpus_that_cuda_promises() {
    for (sm, runs, does_not) in [
        ("80", 86, 90),
        ("86", 89, 80),
        ("90a", 90, 100),
        ("100f", 103, 120),
        ("75-virtual", 120, 70),
        ("80", 89, 87),
        ("87", 87, 89),
        ("100f", 100, 101),
        ("80-virtual", 87, 75),
    ] {
        let sm: Sm = sm.parse().unwrap();
        assert!(sm.runs_on(runs) && !sm.runs_on(does_not), "{sm}");
    }
    assert_eq!("90;sm_75;90-real".parse::<SmSet>().unwrap().to_string(), "75;90");
    for bad in ["", "9", "90b", "80a", "90;", "é"] {
        assert!(bad.parse::<SmSet>().is_err(), "{bad}");
    }
}
