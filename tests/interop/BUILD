# Clojure that calls C and C++. The programs in errors/ must fail to build.

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules:defs.bzl", "clj_binary", "clj_library")
load("//tests/harness:cases.bzl", "error_group", "output_test")
load(":inputs.bzl", "transpile_inputs_test")

package(default_testonly = True)

cc_library(
    name = "fixtures",
    srcs = ["fixtures.cc"],
    hdrs = [
        "callers.h",
        "fixtures.h",
    ],
    defines = ["FROM_DEFINES=11"],
    deps = ["//runtime"],
)

cc_library(
    name = "clashing",
    hdrs = ["clashing.h"],
)

clj_library(
    name = "library",
    srcs = ["interop/library.clj"],
    deps = [":clashing"],
)

[clj_binary(
    name = name,
    srcs = glob(
        ["interop/*.clj"],
        exclude = ["interop/library.clj"],
    ),
    main = "interop.main",
    passes = passes,
    tags = tags,
    deps = [
        ":fixtures",
        ":library",
    ],
) for name, passes, tags in [
    ("main", True, []),
    (
        "main_without_passes",
        False,
        ["manual"],
    ),
]]

output_test(
    name = "main_test",
    program = "main",
    stem = "interop/main",
)

output_test(
    name = "main_gc_stress_test",
    env = {"KILN_GC_STRESS": "1"},
    program = "main",
    stem = "interop/main",
    tags = ["gc_stress"],
)

output_test(
    name = "main_without_passes_test",
    program = "main_without_passes",
    stem = "interop/main",
    tags = ["manual"],
)

error_group(name = "errors")

# The source, the transpiler, the binder and its archive, and any runfiles of the two programs.
transpile_inputs_test(
    name = "inputs_test",
    size = "small",
    most = 6,
    target = "//examples/hello",
)
