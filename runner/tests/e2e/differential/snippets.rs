//! The pieces that generated suites are made of. In each, `@` stands for a number that keeps its names apart.

/// Text for a header, text for a test that includes it, and a value that the test's code then holds.
#[derive(Clone, Copy)]
pub struct Snippet {
    pub header: &'static str,
    pub test: &'static str,
    pub value: &'static str,
    /// NVRTC lacks some built-in macros and warns of other compilers' pragmas.
    pub suits_nvrtc: bool,
}

const fn anywhere(header: &'static str, test: &'static str, value: &'static str) -> Snippet {
    Snippet { header, test, value, suits_nvrtc: true }
}

const fn with_host(header: &'static str, test: &'static str, value: &'static str) -> Snippet {
    Snippet { header, test, value, suits_nvrtc: false }
}

/// Every shortcut must take these on.
pub const ORDINARY: &[Snippet] = &[
    anywhere("#define MACRO@ (@ + EDITED)", "", "MACRO@"),
    anywhere("#define REDEFINED@ 1", "#undef REDEFINED@\n#define REDEFINED@ __LINE__", "REDEFINED@"),
    anywhere("constexpr int CAT(pasted, @) = __LINE__;", "", "pasted@"),
    anywhere("constexpr int spelled@ = sizeof(TEXT(__FILE__ __LINE__));", "", "spelled@ + sizeof(__FILE__)"),
    anywhere("#include TEXT(guarded.h)", "#include <guarded.h>", "guarded"),
    anywhere("#include <once.h>", "#include <once.h>", "only_once"),
    anywhere("#if __has_include(TEXT(late.h))\n#define LATE@ 1\n#else\n#define LATE@ 2\n#endif", "", "LATE@"),
    anywhere("", "#if CAT(__has_, include)(TEXT(late.h))\n#define HAS@ 3\n#else\n#define HAS@ 4\n#endif", "HAS@"),
    anywhere("#include <shadowed.h>", "", "SHADOWED"),
    anywhere("#ifdef __CUDA_ARCH__\n#define SIDE@ 1\n#else\n#define SIDE@ EDITED\n#endif", "", "SIDE@"),
    anywhere("namespace { template <int N> BOTH int hidden@(int n) { return n * N; } }", "", "hidden@<3>(count)"),
    anywhere(
        "template <int N> BOTH int sum@(int n) { int s = 0;\n#pragma unroll 2\nfor (int i = 0; i < n; ++i) s += i ^ N; return s; }",
        "",
        "sum@<5>(count)",
    ),
    anywhere("constexpr int raw@ = sizeof(R\"(\n// EDITED\n\n# 1 \"x\"\n)\");", "", "raw@"),
    with_host("constexpr int counted@ = __COUNTER__;", "", "counted@ + __COUNTER__"),
    with_host(
        "#define KEPT@ 1\n#pragma push_macro(\"KEPT@\")\n#undef KEPT@\n#define KEPT@ 2\n#pragma pop_macro(\"KEPT@\")",
        "",
        "KEPT@",
    ),
    with_host(
        "PRAGMA(GCC diagnostic push)\nPRAGMA(GCC diagnostic ignored \"-Wshadow\")\nconstexpr int quiet@ = 1;\nPRAGMA(GCC diagnostic pop)",
        "",
        "quiet@",
    ),
    with_host(
        "#pragma GCC visibility push(hidden)\nstruct Hidden@ { int i; };\n#pragma GCC visibility pop",
        "",
        "sizeof(Hidden@)",
    ),
];

/// A shortcut must decline each of these, or get it right.
pub const HAZARDS: &[Snippet] = &[
    anywhere(
        "#pragma pack(push, 1)\nstruct Packed@ { char c; int i; };",
        "struct S@ { char c; int i; };",
        "sizeof(S@)",
    ),
    anywhere("PRAGMA(pack(2))", "struct S@ { char c; int i; };\n#pragma pack()", "sizeof(S@)"),
    anywhere(
        "#pragma pack(2)\n#pragma pack(push, 1)",
        "#pragma pack(pop)\nstruct S@ { char c; int i; };",
        "sizeof(S@)",
    ),
    anywhere("constexpr int base@ = sizeof(CAT(__BASE_, FILE__));", "", "base@"),
    anywhere("", "", "sizeof(CAT(__BASE_, FILE__))"),
    anywhere("#define ONCE@ _Pragma(\"once\")", "ONCE@", "1"),
    anywhere("#pragma nv_diag_error 177", "BOTH int unused@() { int spare; return 1; }", "1"),
    anywhere(
        "#pragma nv_diagnostic push\n#pragma nv_diag_suppress 177",
        "#pragma nv_diagnostic pop\nBOTH int unused@() { int spare; return 1; }",
        "1",
    ),
    anywhere("[[deprecated]] BOTH inline int old@() { return 1; }", "", "old@()"),
    anywhere("template <class T> BOTH int wrong@() { return T::absent; }", "", "wrong@<int>()"),
    anywhere("#warning from a header", "", "1"),
    anywhere("#pragma message(\"from a header\")", "", "1"),
    anywhere("", "#line 700 \"elsewhere.cpp\"", "sizeof(__FILE__) + __LINE__"),
    anywhere("", "constexpr int line@ = __builtin_LINE();", "line@"),
    anywhere(
        "BOTH constexpr int named@(const char* file = CAT(__builtin_, FILE)()) { return file[1]; }",
        "",
        "named@()",
    ),
    with_host("", "", "CAT(__INCLUDE_, LEVEL__)"),
    with_host("#if CAT(__INCLUDE_, LEVEL__) == 1\n#define DEPTH@ 1\n#else\n#define DEPTH@ 2\n#endif", "", "DEPTH@"),
    with_host(
        "#define OPEN@ 1\n#pragma push_macro(\"OPEN@\")\n#undef OPEN@\n#define OPEN@ 2",
        "PRAGMA(pop_macro(\"OPEN@\"))",
        "OPEN@",
    ),
    with_host(
        "#define PUSH@(name) PRAGMA(push_macro(#name))\n#define OPEN@ 1\nPUSH@(OPEN@)\n#undef OPEN@\n#define OPEN@ 2",
        "#pragma pop_macro(\"OPEN@\")",
        "OPEN@",
    ),
    with_host(
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic error \"-Wconversion\"\n\
         template <class T> BOTH int narrow@(T x) { int r = x; return r; }\n#pragma GCC diagnostic pop",
        "",
        "narrow@(8L * count)",
    ),
    with_host(
        "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wshadow\"",
        "#pragma GCC diagnostic pop\nBOTH int shadows@(int n) { { int n = 2; return n; } }",
        "shadows@(1)",
    ),
    with_host(
        "#pragma GCC visibility push(hidden)",
        "BOTH int visible@() { return 1; }\n#pragma GCC visibility pop",
        "visible@()",
    ),
    with_host("#pragma GCC optimize(\"O2\")", "BOTH int tuned@(int n) { return n * 6 / 3; }", "tuned@(count)"),
    with_host("#pragma redefine_extname first@ abs", "extern \"C\" int first@(int);\nint (*kept@)(int) = first@;", "1"),
    with_host("#pragma weak absent@", "extern \"C\" int absent@(int);\nint (*kept@)(int) = absent@;", "1"),
    with_host("#pragma GCC poison poisoned@", "constexpr int poisoned@ = 1;", "1"),
    with_host("#define OLD@ 1\n#pragma clang deprecated(OLD@)", "", "OLD@"),
    with_host("#define SYSTEM@ _Pragma(\"GCC system_header\")", "SYSTEM@", "1"),
    with_host(
        "",
        "#ifndef __CUDA_ARCH__\nasm(\".section .rodata\\n.inc\" \"bin \\\"data.bin\\\"\\n.text\");\n#endif",
        "1",
    ),
];
