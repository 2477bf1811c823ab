# Calling Clojure from C++.

load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_library")
load("//tests/harness:diagnostics.bzl", "clj_diagnostics")

package(default_testonly = True)

clj_library(
    name = "journal",
    srcs = ["shop/journal.clj"],
    resources = ["resources/motto.txt"],
)

clj_library(
    name = "pricing",
    srcs = [
        "shop/broken.clj",
        "shop/pricing.clj",
    ],
    resources = ["resources/rate.txt"],
    deps = [":journal"],
)

clj_library(
    name = "scripting",
    srcs = ["shop/scripting.clj"],
    deps = [":journal"],
)

cc_library(
    name = "till",
    srcs = ["till.cc"],
    hdrs = ["till.h"],
    deps = [":pricing"],
)

cc_test(
    name = "exports_test",
    size = "small",
    srcs = ["exports_test.cc"],
    deps = [
        ":journal",
        ":pricing",
        ":scripting",
        ":till",
        "//third_party:googletest",
    ],
)

sh_test(
    name = "exports_gc_stress_test",
    size = "small",
    srcs = ["//tests/harness:stress_test.sh"],
    args = ["$(rootpath :exports_test)"],
    data = [":exports_test"],
    tags = ["gc_stress"],
)

clj_binary(
    name = "round_trip",
    srcs = ["shop/round_trip.clj"],
    main = "shop.round-trip",
    deps = [":till"],
)

sh_test(
    name = "round_trip_test",
    size = "small",
    srcs = ["//tests/rules:uncaught_test.sh"],
    args = [
        "$(rootpath :round_trip)",
        "60",
        "'std::invalid_argument: stoi'",
        "round_trip.clj:",
    ],
    data = [":round_trip"],
)

[(
    clj_diagnostics(
        name = stem,
        srcs = [stem + ".clj"],
        flags = ["--exports"],
    ),
    sh_test(
        name = stem + "_test",
        size = "small",
        srcs = ["//tests/harness:error_test.sh"],
        args = [
            "$(rootpath %s)" % stem,
            package_name() + "/" + stem,
        ],
        data = [
            stem,
            stem + ".err",
        ],
    ),
) for stem in [path.removesuffix(".err") for path in glob(["faulty/*.err"])]]
