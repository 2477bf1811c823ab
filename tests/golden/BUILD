load("//tests/harness:golden.bzl", "golden_tests", "transpiler_stdout")

transpiler_stdout(
    name = "host_members",
    srcs = ["//stdlib:sources"],
    arguments = [
        "host-members",
        "stdlib",
    ],
)

transpiler_stdout(
    name = "missing_vars",
    srcs = glob(["reference/*"]) + ["//stdlib:sources"],
    arguments = [
        "run",
        "--root",
        "stdlib",
        "--root",
        "tests/golden",
        "reference.public-vars",
        "tests/golden/reference/jvm_vars.edn",
    ],
)

transpiler_stdout(
    name = "rule_reference",
    srcs = [
        "reference/rules.clj",
        "//rules:defs.bzl",
        "//rules/private:sources",
        "//stdlib:sources",
        "//tools/build_files:starlark.clj",
    ],
    arguments = [
        "run",
        "--root",
        "stdlib",
        "--root",
        "tools",
        "--root",
        "tests/golden",
        "reference.rules",
        "rules",
    ],
)

# After an intended change, run `./bazelw run //tests/golden:refresh` and review the diff.
golden_tests(
    name = "refresh",
    pages = {
        "host_members": "docs/host-members.md",
        "missing_vars": "docs/missing-vars.md",
        "rule_reference": "docs/rule-reference.md",
    },
)
