//! The part of the harness that shows fences to ThreadSanitizer, and the linker flags that put it in place.

pub const SOURCE: &str = include_str!("../../harness/tsan_fences.cpp");

const WIDTHS: [u32; 5] = [8, 16, 32, 64, 128];
const OPERATIONS: &str = "load store exchange fetch_add fetch_sub fetch_and fetch_or fetch_xor fetch_nand \
                          compare_exchange_strong compare_exchange_weak compare_exchange_val";

pub fn link_flag() -> String {
    let of_width =
        |bits| OPERATIONS.split(' ').map(move |operation| format!(",--wrap=__tsan_atomic{bits}_{operation}"));
    let operations: String = WIDTHS.into_iter().flat_map(of_width).collect();
    format!("-Wl,--wrap=__tsan_atomic_thread_fence{operations}")
}
