# tests/workspaces/coverage runs `bazel coverage` on these. In the libraries and the program, a
# comment at the end of a line gives its count, and a line without one must have none.

load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")
load("//tests/harness:cases.bzl", "UNSANITIZED")

package(default_testonly = True)

clj_library(
    name = "helpers",
    srcs = ["sample/helpers.cljc"],
)

clj_library(
    name = "forms",
    srcs = [
        "sample/forms.clj",
        "sample/unloaded.clj",
    ],
    deps = [
        ":helpers",
        ":native",
    ],
)

# Bazel instruments this by its own means, which must not break the link.
cc_library(
    name = "native",
    srcs = ["native.cc"],
    alwayslink = True,
)

clj_binary(
    name = "program",
    srcs = ["sample/program.clj"],
    main = "sample.program",
    deps = [":helpers"],
)

clj_test(
    name = "forms_test",
    size = "small",
    srcs = ["sample/forms_test.clj"],
    data = [":program"],
    env = {
        "KILN_GC_MAX_HEAP_MB": "64",  # Too little to keep the head of the long seq.
        "PROGRAM": "$(rootpath :program)",
    },
    shard_count = 2,
    target_compatible_with = UNSANITIZED,
    deps = [":forms"],
)

clj_test(
    name = "failing",
    size = "small",
    srcs = ["sample/failing_test.clj"],
    tags = ["manual"],
    deps = [":helpers"],
)

sh_test(
    name = "merger_test",
    size = "small",
    srcs = ["merger_test.sh"],
    args = ["$(rootpath //tools/lcov_merger)"],
    data = ["//tools/lcov_merger"],
)
