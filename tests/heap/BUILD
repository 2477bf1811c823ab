# What docs/memory.md promises.

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_library", "clj_test")
load("//tests/harness:cases.bzl", "UNSANITIZED")

clj_library(
    name = "resident",
    testonly = True,
    srcs = ["resident.clj"],
)

clj_test(
    name = "heap_test",
    srcs = ["heap_test.clj"],
    target_compatible_with = UNSANITIZED,
    deps = [":resident"],
)

clj_test(
    name = "limit_test",
    srcs = ["limit_test.clj"],
    env = {"KILN_GC_MAX_HEAP_MB": "200"},
    target_compatible_with = UNSANITIZED,
    deps = [":resident"],
)

sh_test(
    name = "log_test",
    srcs = ["log_test.sh"],
    args = ["$(rootpath :heap_test)"],
    data = [":heap_test"],
)
