//! An edit that leaves a test's device code alone does not cost it NVIDIA's optimisers again, and any other edit does.

use crate::differential::generate::much_device_code;
use crate::differential::products::Products;
use crate::workspace::{NVCC, Outcome, Workspace};

pub const TEST: &str = "a.pass.cpp";
pub const USED: &str = "PTX stored by its IR: used";

/// A test that is slow to optimise. Its device half returns `value`, and its header starts with `lead`.
pub fn write_suite(workspace: &Workspace, lead: &str, value: i32) {
    let device_value = format!("#ifdef __CUDA_ARCH__\nreturn {value};\n#else\nreturn 0;\n#endif");
    let header =
        format!("{lead}\n{}\n__host__ __device__ inline int value() {{\n{device_value}\n}}\n", much_device_code());
    workspace.write("suite/header.h", header);
    let source = "#include \"header.h\"\nint main(int count, char**) { return much(count) == -1 ? 99 : value(); }\n";
    workspace.write(format!("suite/{TEST}"), source);
}

fn run(workspace: &Workspace, lead: &str, value: i32) -> Outcome {
    write_suite(workspace, lead, value);
    workspace.cudatest(&format!("run suite {NVCC} --sm 90 -v"))
}

#[test]
fn only_an_edit_to_the_device_code_is_optimised_again() {
    let workspace = Workspace::with(&[]);
    run(&workspace, "", 0).exits(0, "declined, because the test is new or edited");
    run(&workspace, "\nstruct Unused {};", 0).exits(0, USED);
    run(&workspace, "\nstruct Unused {};", 7).exits(1, "the device code has changed").has(TEST, "fail", "returned 7");
    run(&workspace, "struct Other {};", 7).exits(1, USED).has(TEST, "fail", "returned 7");
    run(&workspace, "struct Third {};", 0).exits(0, USED);
}

#[test]
fn a_mistake_in_device_code_that_nothing_calls_is_still_found() {
    let workspace = Workspace::with(&[]);
    run(&workspace, "", 0).exits(0, "1 pass");
    // Only cicc refuses this type, and only because of a flag that it gives itself.
    let mistake = "#ifdef __CUDA_ARCH__\n__device__ inline double unused(__float128 x) { return x * x; }\n#endif";
    let outcome = run(&workspace, mistake, 0);
    outcome.exits(1, "the front end has something to say").has(TEST, "fail", "it does not compile");
    assert!(outcome.field(TEST, "output").contains("128-bit floating-point"), "{}", outcome.text);
}

#[test]
fn the_oldest_known_toolkit_gives_the_plain_code() {
    let (workspace, axes) = (Workspace::with(&[]), "--compiler nvcc --ctk 12.6 -v");
    write_suite(&workspace, "", 0);
    Products::build(&workspace, axes);
    write_suite(&workspace, "struct Unused {};", 0);
    let edited = Products::build(&workspace, axes);
    edited.outcome.exits(0, USED);
    edited.assert_same_as(&Products::build(&workspace, &format!("{axes} --no-shortcuts")), "after an edit");
}
