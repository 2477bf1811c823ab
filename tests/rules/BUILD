# Tests of what the rules promise about the programs that they build.

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")
load("//tests/harness:cases.bzl", "UNSANITIZED", "output_test")
load("//tests/harness:diagnostics.bzl", "clj_diagnostics")
load(":generated_folder.bzl", "generated_folder")

package(default_testonly = True)

sh_test(
    name = "static_and_small_test",
    size = "small",
    srcs = ["static_and_small_test.sh"],
    args = [
        "$(rootpath //examples/hello)",
        "$(rootpath @kiln_llvm_dev//:readelf)",
        "$(rootpath @kiln_llvm_dev//:strip)",
    ],
    data = [
        "//examples/hello",
        "@kiln_llvm_dev//:readelf",
        "@kiln_llvm_dev//:strip",
    ],
    target_compatible_with = UNSANITIZED,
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
    args = [
        "$(rootpath :uncaught)",
        "Charging",
        "'clojure.lang.ExceptionInfo: Card declined {:order 42}'",
        "'at app.uncaught$$_main.invoke(uncaught.clj:5)'",
    ],
    data = [":uncaught"],
)

exports_files([
    "contains_test.sh",
    "uncaught_test.sh",
])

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

clj_library(
    name = "stamps",
    srcs = ["app/stamps.clj"],
    build_env = {"FLAVOUR": "of the library"},
)

clj_binary(
    name = "stamped",
    srcs = ["app/stamped.clj"],
    build_env = {
        "FLAVOUR": "a=b c",
        "SOURCE_DATE_EPOCH": "86400",
    },
    main = "app.stamped",
    deps = [":stamps"],
)

output_test(
    name = "stamped_test",
    size = "small",
    program = ":stamped",
    stem = "app/stamped",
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

clj_library(
    name = "probe",
    srcs = ["app/probe.clj"],
)

clj_binary(
    name = "optional",
    srcs = ["app/optional.clj"],
    main = "app.optional",
    deps = [
        ":probe",
        ":report",
    ],
)

output_test(
    name = "optional_test",
    size = "small",
    program = ":optional",
    stem = "app/optional",
)

clj_library(
    name = "prices",
    srcs = ["shop/prices.clj"],
    resources = ["resources/tax.edn"],
)

clj_library(
    name = "checkout",
    srcs = ["shop/checkout.clj"],
    deps = [":prices"],
)

clj_binary(
    name = "with_resources",
    srcs = ["app/resources.clj"],
    main = "app.resources",
    resources = [
        "resources/bytes.bin",
        "resources/empty.txt",
        "resources/texts/sign.txt",
    ],
    deps = [":prices"],
)

output_test(
    name = "resources_test",
    size = "small",
    program = ":with_resources",
    stem = "app/resources",
)

generated_folder(name = "leaflets")

clj_test(
    name = "checkout_test",
    size = "small",
    srcs = ["shop/checkout_test.clj"],
    data = ["app/motto.txt"],
    env = {"MOTTO": "$(rootpath app/motto.txt)"},
    resources = [
        "test-resources/tax.edn",
        ":leaflets",
    ],
    shard_count = 2,
    deps = [
        ":checkout",
        ":prices",
    ],
)

clj_test(
    name = "failing",
    srcs = [
        "shop/failing_test.clj",
        "shop/fixture_test.clj",
    ],
    tags = ["manual"],
)

clj_test(
    name = "stopping",
    srcs = [
        "shop/stopping_test.clj",
        "shop/sums_test.clj",
    ],
    tags = ["manual"],
)

clj_test(
    name = "hooked",
    srcs = ["shop/hooked_test.clj"],
    tags = ["manual"],
)

clj_test(
    name = "without_tests",
    srcs = ["app/units.cljc"],
    tags = ["manual"],
)

RUN_BY_RUNNER_TEST = [
    ":failing",
    ":stopping",
    ":hooked",
    ":without_tests",
]

sh_test(
    name = "runner_test",
    size = "small",
    srcs = ["runner_test.sh"],
    args = ["$(rootpath %s)" % test for test in RUN_BY_RUNNER_TEST],
    data = RUN_BY_RUNNER_TEST,
)

# app.redefine requires app.units, which is not a direct dependency here.
clj_diagnostics(
    name = "indirect_require",
    srcs = ["app/redefine.clj"],
    deps = [":report"],
)

clj_diagnostics(
    name = "missing_dependency",
    srcs = ["app/layers.clj"],
)

clj_diagnostics(
    name = "cycle",
    srcs = glob(["faulty/cycle/*"]),
)

clj_diagnostics(
    name = "twice_in_srcs",
    srcs = [
        "app/units.cljc",
        "faulty/elsewhere/app/units.clj",
    ],
)

clj_diagnostics(
    name = "in_srcs_and_deps",
    srcs = ["faulty/elsewhere/app/units.clj"],
    deps = [":units"],
)

clj_library(
    name = "other_units",
    srcs = ["faulty/elsewhere/app/units.clj"],
)

clj_diagnostics(
    name = "twice_in_deps",
    main = "app.report",
    deps = [
        ":other_units",
        ":report",
    ],
)

clj_diagnostics(
    name = "redefines_linked",
    srcs = ["faulty/redefines_linked.clj"],
    main = "faulty.redefines-linked",
    deps = [
        ":checkout",
        ":prices",
    ],
)

[filegroup(
    name = "report_" + group,
    srcs = [":report"],
    output_group = group,
) for group in [
    "generated_cc",
    "ir",
    "report",
]]

# Each subject must be, or have in its runfiles, the file named, holding the texts given.
[sh_test(
    name = name + "_test",
    size = "small",
    srcs = ["contains_test.sh"],
    args = [package_name() + "/" + file] + ["'%s'" % text for text in texts],
    data = [subject],
) for name, subject, file, texts in [
    (
        "generated_cc",
        ":report_generated_cc",
        "report.kiln/app/report.cc",
        ["runtime/kiln.h"],
    ),
    (
        "ir",
        ":report_ir",
        "report.kiln/app/report.edn",
        ["describe"],
    ),
    (
        "optimization_report",
        ":report_report",
        "report.kiln/app/report.txt",
        ["report.clj:7: dynamic call"],
    ),
    (
        "data",
        ":layers",
        "app/motto.txt",
        ["Measure"],
    ),
] + [(
    name,
    name,
    name + ".stderr",
    texts.split("|"),
) for name, texts in {
    "cycle": "hen.clj:2:|cycle.egg -> cycle.hen -> cycle.egg|move what they share",
    "in_srcs_and_deps": "also defined by tests/rules/app/units.cljc|Keep one file",
    "indirect_require": "redefine.clj:3:|app/units.cljc to the `deps` of //tests/rules:indirect_require",
    "missing_dependency": "layers.clj:2:|app.report|the target that has it to `deps`",
    "redefines_linked": "redefines shop.prices/total|`redefinable` of //tests/rules:checkout",
    "twice_in_deps": "//tests/rules:units|//tests/rules:other_units|one clj_library",
    "twice_in_srcs": "also defined by tests/rules/app/units.cljc|Keep one file",
}.items()]]
