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

# After an intended change, run `./bazelw run //tests/golden:refresh` and review the diff.
golden_tests(
    name = "refresh",
    pages = {
        "host_members": "docs/host-members.md",
        "missing_vars": "docs/missing-vars.md",
    },
)
