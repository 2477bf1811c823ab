load("//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")

clj_library(
    name = "cases",
    testonly = True,
    srcs = [
        "cases.clj",
        "graphs.clj",
        "scenarios.clj",
        "support.clj",
    ],
    passes = False,
    deps = ["//tools/build_files/resolver"],
)

clj_test(
    name = "resolver_test",
    srcs = glob(["*_test.clj"]),
    data = ["expected.edn"] + glob(["samples/*"]),
    passes = False,
    deps = [
        ":cases",
        "//tools/build_files/resolver",
    ],
)

# It needs a JVM. docs/checks.md says how to run it.
clj_binary(
    name = "compare",
    testonly = True,
    srcs = ["compare.clj"],
    data = ["oracle/answer.clj"],
    main = "resolver.compare",
    passes = False,
    tags = ["manual"],
    deps = [":cases"],
)
