# Class files, against the JVM. `remake` makes sample.jar from java/ and generator/, and each .out
# by running its program on the JVM. //tests/libraries has published jars.

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_import", "clj_library", "clj_test")
load("//tests/harness:cases.bzl", "output_test")
load("//tests/harness:diagnostics.bzl", "clj_diagnostics", "clj_import_diagnostics")

PROGRAMS = [
    "interop",
    "java",
]

clj_import(
    name = "sample",
    classes = ["sample.other.*"],
    jars = ["sample.jar"],
)

[clj_binary(
    name = name + suffix,
    srcs = ["bytecode/%s.clj" % name],
    main = "bytecode." + name,
    passes = passes,
    deps = [":sample"],
) for name in PROGRAMS for suffix, passes in [
    ("", True),
    ("_without_passes", False),
]]

[output_test(
    name = name + suffix + "_test",
    program = name + suffix,
    stem = "bytecode/" + name,
) for name in PROGRAMS for suffix in [
    "",
    "_without_passes",
]]

[output_test(
    name = name + "_gc_stress_test",
    env = {"KILN_GC_STRESS": "1"},
    program = name,
    stem = "bytecode/" + name,
    tags = ["gc_stress"],
) for name in PROGRAMS]

# It ends after its version.
genrule(
    name = "damaged_class",
    outs = ["Gaps.class"],
    cmd = r"printf '\312\376\272\276\0\0\0\105' > $@",
)

genrule(
    name = "damaged_jar",
    srcs = ["Gaps.class"],
    outs = ["damaged.jar"],
    cmd = "$(execpath //tests/import:make_jar) $@ sample/Gaps.class $<",
    tools = ["//tests/import:make_jar"],
)

sh_test(
    name = "interpreted_test",
    srcs = ["interpreted_test.sh"],
    args = [
        "$(rootpath //transpiler:kiln)",
        "$(rootpath sample.jar)",
    ] + PROGRAMS,
    data = glob(["bytecode/*"]) + [
        "sample.jar",
        "//stdlib:sources",
        "//transpiler:kiln",
    ],
)

# Each of these two compiles its own copy of the same classes.
[clj_library(
    name = name,
    srcs = ["bytecode/%s.clj" % name],
    deps = [":sample"],
) for name in [
    "left",
    "right",
]]

clj_test(
    name = "limits_test",
    srcs = ["bytecode/limits_test.clj"],
    data = [
        "remake",
        "sample.jar",
    ],
    env = {"KILN_RESOURCE_PATH": "missing:tests/bytecode"},
    deps = [
        ":left",
        ":right",
        ":sample",
    ],
)

clj_import_diagnostics(
    name = "damaged",
    classes = ["sample.Gaps"],
    jars = ["damaged.jar"],
)

clj_import_diagnostics(
    name = "misspelt_class",
    classes = ["sample.Gap"],
    jars = ["sample.jar"],
)

clj_diagnostics(
    name = "keeps_the_time",
    srcs = ["keeps_the_time.clj"],
    deps = [":sample"],
)

clj_import(
    name = "gaps",
    classes = ["sample.Gaps"],
    jars = ["sample.jar"],
)

filegroup(
    name = "listed",
    srcs = [":gaps"],
    output_group = "unsupported",
)

[sh_test(
    name = name + "_test",
    size = "small",
    srcs = ["//tests/rules:contains_test.sh"],
    args = ["$(rootpath %s)" % name] + ["'%s'" % text for text in texts.split("|")],
    data = [name],
) for name, texts in {
    "damaged": "damaged.jar/sample/Gaps.class: error: the class file is damaged: it ends too soon",
    "keeps_the_time": "keeps_the_time.clj:8:14: error|its result depends on the clock",
    "listed": "sample.jar/sample/Gaps.java:15:1: java.awt.Point/new|native method|extends the missing class java.awt.Frame",
    "misspelt_class": "no jar has such a class|Did you mean sample.Gaps?",
}.items()]

sh_test(
    name = "mutants_test",
    srcs = ["mutants_test.sh"],
    args = [
        "$(rootpath //transpiler:kiln)",
        "$(rootpath sample.jar)",
    ],
    data = glob(["bytecode/*"]) + [
        "sample.jar",
        "//stdlib:sources",
        "//transpiler:kiln",
    ],
)
