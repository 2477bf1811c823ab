load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_import")
load("//tests/harness:cases.bzl", "UNSANITIZED", "case_group", "error_group", "output_test")
load("//tests/harness:profiled.bzl", "profiled_bundle", "profiled_case")

GROUPS = [
    "apps",
    "classes",
    "ecosystem",
    "faults",
    "jdk",
    "language",
    "library",
    "limits",
    "linking",
    "optimizer",
    "reported",
    "stdlib",
]

[case_group(name = name) for name in GROUPS]

# What ecosystem/core_async.jars and .namespaces list.
clj_import(
    name = "core_async_lib",
    jars = ["//third_party/jars:" + jar for jar in [
        "core_async",
        "tools_analyzer_jvm",
        "tools_analyzer",
        "core_memoize",
        "core_cache",
        "data_priority_map",
        "tools_reader",
    ]],
    namespaces = ["clojure.core.async"],
)

output_test(
    name = "limits/contention_incremental_test",
    env = {"KILN_GC_INCREMENTAL": "1"},
    program = "limits/contention",
    stem = "limits/contention",
)

# The collector's own variables, which a user may have set for another program, have no effect.
output_test(
    name = "limits/leftovers_foreign_settings_test",
    env = {
        "GC_ALL_INTERIOR_POINTERS": "1",
        "GC_DONT_GC": "1",
    },
    program = "limits/leftovers",
    stem = "limits/leftovers",
    target_compatible_with = UNSANITIZED,
)

# A program pays only for what it uses. Only one that can reach any var or member has these.
ONLY_WITH_EVERYTHING = [
    "SemaphoreAcquire",
    "clojure.core/macroexpand",
    "clojure.pprint/pprint-indent",
    "clojure.set/union",
    "kiln11FindMembers",
    "kiln16EvalOverRegistry",
]

[sh_test(
    name = "linking/%s_symbols_test" % case,
    size = "small",
    srcs = ["//tests/harness:absent_symbols_test.sh"],
    args = ["$(rootpath %s)" % target for target in [
        "@kiln_llvm_dev//:readelf",
        "linking/" + case,
        "linking/changed_names",
    ]] + ONLY_WITH_EVERYTHING + further,
    data = [
        "linking/changed_names",
        "linking/" + case,
        "@kiln_llvm_dev//:readelf",
    ],
    target_compatible_with = UNSANITIZED,
) for case, further in {
    "computed_classes": [],
    "constant_names": [
        "__cxa_demangle",
        "kSemaphoreType",
    ],
    "no_lookups": [
        "__cxa_demangle",
        "kSemaphoreType",
        "pcre2_compile_16",
    ],
}.items()]

# `//...` runs only these without the passes. The suite `without_passes` runs all.
ROUTINE_WITHOUT_PASSES = [
    "language",
    "optimizer",
    "reported",
]

[case_group(
    name = folder + "_without_passes",
    folder = folder,
    gc_stress = False,
    passes = False,
    tags = [] if folder in ROUTINE_WITHOUT_PASSES else ["manual"],
) for folder in GROUPS]

test_suite(
    name = "without_passes",
    tags = ["manual"],
    tests = [folder + "_without_passes" for folder in GROUPS],
)

# Inlining across the whole program could lose frames, or keep the head of a lazy seq. `//...` runs
# only these with a profile, as each takes three slow links. The suite `with_profiles` runs all.
ROUTINE_WITH_PROFILES = [
    "limits/stack_traces",
    "reported/head_retention",
]

CASES = [path.removesuffix(".out") for path in glob([group + "/*.out" for group in GROUPS])]

TESTS_ALONE_WITH_PROFILES = {
    case: profiled_case(
        name = case,
        tags = [] if case in ROUTINE_WITH_PROFILES else ["manual"],
    )
    for case in CASES
}

# These redefine vars of clojure.core, so they cannot share a program.
ALONE_WITH_PROFILES = ROUTINE_WITH_PROFILES + [
    "optimizer/redefinition",
    "optimizer/value_flow",
]

# The rest share two programs, which link at the same time.
BUNDLED_CASES = [case for case in CASES if case not in ALONE_WITH_PROFILES]

test_suite(
    name = "with_profiles",
    tags = ["manual"],
    tests = [test for case in ALONE_WITH_PROFILES for test in TESTS_ALONE_WITH_PROFILES[case]] + [
        test
        for half in range(2)
        for test in profiled_bundle(
            name = "bundle%d" % half,
            cases = BUNDLED_CASES[half::2],
        )
    ],
)

error_group(name = "errors")

# What CI also runs on arm64: some of each group, and all that leans on the processor, such as
# floating point, the stack, threads and the roots that the collector must find.
test_suite(
    name = "arm64_sample",
    tests = [case + "_test" for case in [
        "apps/log_report",
        "classes/custom_map",
        "classes/proxy_objects",
        "classes/reify_executor",
        "classes/reify_supplier_argument",
        "ecosystem/channel_operations",
        "ecosystem/logging",
        "ecosystem/world_text",
        "faults/array_loop_shapes",
        "faults/head_apply_str",
        "faults/head_calls",
        "faults/head_pmap",
        "faults/race_shared_state",
        "faults/strict_math",
        "jdk/digests",
        "jdk/file_operations",
        "jdk/process_builder",
        "jdk/service",
        "jdk/time_zones",
        "jdk/tls",
        "language/arithmetic",
        "language/collections",
        "language/exceptions",
        "language/macros",
        "library/laziness",
        "library/number_operations",
        "library/regex_dialect",
        "library/threads",
        "limits/contention",
        "limits/stack_overflow",
        "limits/threads_allocating",
        "optimizer/fusion",
        "optimizer/known_targets",
        "optimizer/unboxed_edges",
        "reported/head_retention",
        "reported/long_overflow",
        "reported/signed_zero_nan",
        "stdlib/concurrency",
        "stdlib/hash_equality",
        "stdlib/numeric_tower",
        "stdlib/strings",
        "stdlib/vars_and_eval",
    ]] + [case + "_gc_stress_test" for case in [
        "language/collections",
        "language/exceptions",
        "library/laziness",
        "stdlib/concurrency",
    ]],
)
