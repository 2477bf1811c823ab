# What docs/limits.md promises. Odd files are generated, so that Git and editors cannot tidy them.

load("@rules_shell//shell:sh_binary.bzl", "sh_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary")
load(":arguments.bzl", "transpiler_arguments")

package(default_testonly = True)

transpiler_arguments(name = "transpile")

filegroup(
    name = "scripts",
    srcs = [
        "common.sh",
        "shapes.sh",
    ],
)

[sh_test(
    name = name + "_test",
    srcs = [name + "_test.sh"],
    data = [
        ":scripts",
        ":transpile",
        "//stdlib:sources",
    ],
) for name in [
    "nesting",
    "source_files",
]]

sh_binary(
    name = "scaling",
    srcs = ["scaling.sh"],
    args = ["$(rootpath :probe)"],
    data = [
        ":probe",
        ":scripts",
        ":transpile",
    ],
)

# A namespace as a Windows editor saves it, and a resource, below folders with odd names.
genrule(
    name = "odd_files",
    srcs = ["probe/names.clj"],
    outs = [
        "mes sources (été)/probe/names.clj",
        "resources/menu du café.txt",
    ],
    cmd = """
{ printf '\\357\\273\\277' && sed 's/$$/\\r/' $<; } > '$(RULEDIR)/mes sources (été)/probe/names.clj'
printf 'thé\\r\\n' > '$(RULEDIR)/resources/menu du café.txt'
""",
)

clj_binary(
    name = "probe",
    srcs = [
        "probe/data.clj",
        "probe/exits.clj",
        "probe/main.clj",
        ":mes sources (été)/probe/names.clj",
    ],
    main = "probe.main",
    resources = [":resources/menu du café.txt"],
)

[sh_test(
    name = name + "_test",
    srcs = [name + "_test.sh"],
    args = ["$(rootpath :probe)"],
    data = [
        ":probe",
        ":scripts",
    ],
) for name in [
    "exits",
    "input",
]]

sh_test(
    name = "locale_test",
    size = "small",
    srcs = ["locale_test.sh"],
    args = [
        "$(rootpath @kiln_llvm_dev//:readelf)",
        "$(rootpaths //runtime:archives)",
    ],
    data = [
        "//runtime:archives",
        "@kiln_llvm_dev//:readelf",
    ],
)
