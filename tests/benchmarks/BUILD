# `tests/benchmarks/run` builds and times these. docs/performance.md describes it.

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//rules:defs.bzl", "clj_binary", "clj_import", "clj_library")
load("//rules/private:flags.bzl", "WARNING_COPTS")

clj_library(
    name = "harness",
    srcs = ["bench/harness.clj"],
    tags = ["manual"],
)

cc_library(
    name = "headers",
    hdrs = glob(["limit/*.h"]),
)

clj_import(
    name = "schema_lib",
    jars = ["//third_party/jars:schema"],
    namespaces = [
        "schema.coerce",
        "schema.core",
    ],
    tags = ["manual"],
)

LIBRARIES = {
    "bench/cpp_call": [":headers"],
    "bench/data_json": ["//tests/libraries:data_json_lib"],
    "bench/instaparse": ["//tests/libraries:instaparse_lib"],
    "real/generators": ["//tests/libraries:test_check_lib"],
    "real/hiccup": ["//tests/libraries:hiccup_lib"],
    "real/reader": ["//tests/libraries:tools_reader_lib"],
    "real/schema": [":schema_lib"],
    "real/spec": ["//tests/libraries:spec_alpha_lib"],
}

[clj_binary(
    name = stem,
    srcs = glob([stem + ".clj*"]),
    main = stem.replace("/", ".").replace("_", "-"),
    tags = ["manual"],
    deps = [":harness"] + LIBRARIES.get(stem, []),
) for stem in [path.removesuffix(".out") for path in glob(["*/*.out"])]]

clj_binary(
    name = "sweep/main",
    srcs = glob(["sweep/*.clj"]),
    main = "sweep.main",
    tags = ["manual"],
)

# Some of the benchmarks written directly in C++: the speed to approach.
[cc_binary(
    name = source.removesuffix(".cc"),
    srcs = [source],
    copts = WARNING_COPTS + [
        "-std=c++20",
        "-ffp-contract=off",
    ],
    deps = [":headers"],
) for source in glob(["limit/*.cc"])]

cc_binary(
    name = "measure",
    srcs = ["measure.cc"],
    copts = WARNING_COPTS,
)
