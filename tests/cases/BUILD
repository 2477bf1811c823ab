load("//tests/harness:cases.bzl", "case_group", "error_group")

# In megabytes.
HEAP_LIMITS = {
    "limits/exhaustion": 128,
    "limits/head_retention": 64,
    "limits/long_walks": 32,
    "reported/head_retention": 64,
}

GROUPS = [
    "apps",
    "language",
    "library",
    "limits",
    "optimizer",
    "reported",
    "stdlib",
]

[case_group(
    name = name,
    heap_limits = HEAP_LIMITS,
) for name in GROUPS]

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
    heap_limits = HEAP_LIMITS,
    passes = False,
    tags = [] if folder in ROUTINE_WITHOUT_PASSES else ["manual"],
) for folder in GROUPS]

test_suite(
    name = "without_passes",
    tags = ["manual"],
    tests = [folder + "_without_passes" for folder in GROUPS],
)

error_group(name = "errors")

# What CI also runs on arm64: some of each group, and all that leans on the processor, such as
# floating point, the stack, threads and the roots that the collector must find.
test_suite(
    name = "arm64_sample",
    tests = [case + "_test" for case in [
        "apps/log_report",
        "language/arithmetic",
        "language/collections",
        "language/exceptions",
        "language/macros",
        "library/laziness",
        "library/number_operations",
        "library/threads",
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
