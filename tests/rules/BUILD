# Tests of what the rules promise about the programs that they build.

load("//rules:defs.bzl", "clj_binary", "clj_library")
load("//tests/harness:cases.bzl", "output_test")
load("//tests/harness:diagnostics.bzl", "clj_diagnostics")

package(default_testonly = True)

sh_test(
    name = "static_and_small_test",
    size = "small",
    srcs = ["static_and_small_test.sh"],
    args = [
        "$(rootpath //examples/hello)",
        "$(rootpath @kiln_llvm//:readelf)",
        "$(rootpath @kiln_llvm//:strip)",
    ],
    data = [
        "//examples/hello",
        "@kiln_llvm//:readelf",
        "@kiln_llvm//:strip",
    ],
)

clj_binary(
    name = "uncaught",
    srcs = ["app/uncaught.clj"],
    main = "app.uncaught",
)

sh_test(
    name = "uncaught_test",
    size = "small",
    srcs = ["uncaught_test.sh"],
    args = ["$(rootpath :uncaught)"],
    data = [":uncaught"],
)

# A chain of three targets, with a macro, a redefinable var and data crossing the boundaries.
clj_library(
    name = "units",
    srcs = ["app/units.cljc"],
    data = ["app/motto.txt"],
    redefinable = ["app.units/suffix"],
)

clj_library(
    name = "report",
    srcs = ["app/report.clj"],
    deps = [":units"],
)

clj_binary(
    name = "layers",
    srcs = ["app/layers.clj"],
    main = "app.layers",
    deps = [":report"],
)

output_test(
    name = "layers_test",
    size = "small",
    program = ":layers",
    stem = "app/layers",
)

clj_binary(
    name = "redefine",
    srcs = ["app/redefine.clj"],
    main = "app.redefine",
    deps = [
        ":report",
        ":units",
    ],
)

output_test(
    name = "redefine_test",
    size = "small",
    program = ":redefine",
    stem = "app/redefine",
)

clj_binary(
    name = "lenient",
    srcs = ["app/lenient.clj"],
    lenient = True,
    main = "app.lenient",
)

output_test(
    name = "lenient_test",
    size = "small",
    program = ":lenient",
    stem = "app/lenient",
)

clj_library(
    name = "points",
    srcs = [
        "app/points.clj",
        "data_readers.clj",
    ],
)

clj_binary(
    name = "tagged",
    srcs = ["app/tagged.clj"],
    main = "app.tagged",
    deps = [":points"],
)

output_test(
    name = "tagged_test",
    size = "small",
    program = ":tagged",
    stem = "app/tagged",
)

# app.redefine requires app.units, which is not a direct dependency here.
clj_diagnostics(
    name = "indirect_require",
    srcs = ["app/redefine.clj"],
    deps = [":report"],
)

[filegroup(
    name = "report_" + group,
    srcs = [":report"],
    output_group = group,
) for group in [
    "generated_cc",
    "ir",
]]

# Each subject must be, or have in its runfiles, the file named, holding the text given.
[sh_test(
    name = name + "_test",
    size = "small",
    srcs = ["contains_test.sh"],
    args = [
        package_name() + "/" + file,
        text,
    ],
    data = [subject],
) for name, subject, file, text in [
    ("generated_cc", ":report_generated_cc", "report.kiln/app/report.cc", "runtime/kiln.h"),
    ("ir", ":report_ir", "report.kiln/app/report.edn", "describe"),
    ("data", ":layers", "app/motto.txt", "Measure"),
    ("indirect_require", ":indirect_require", "indirect_require.stderr", "deps"),
]]
