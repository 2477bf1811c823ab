# What docs/memory.md promises.

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_test")
load("//tests/harness:cases.bzl", "UNSANITIZED")

clj_test(
    name = "heap_test",
    srcs = ["heap_test.clj"],
    target_compatible_with = UNSANITIZED,
)

sh_test(
    name = "log_test",
    srcs = ["log_test.sh"],
    args = ["$(rootpath :heap_test)"],
    data = [":heap_test"],
)
