load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//rules:defs.bzl", "clj_binary", "clj_library")
load("//rules/private:flags.bzl", "COPTS")
load("//tests/harness:cases.bzl", "output_test")

clj_library(
    name = "targets",
    testonly = True,
    srcs = ["fuzz/targets.clj"],
)

# Apart from the binary, so that `//...` compiles and lints it.
cc_library(
    name = "entry",
    testonly = True,
    srcs = ["fuzzer.cc"],
    copts = COPTS,
    linkstatic = True,
    deps = [":targets"],
    alwayslink = True,
)

# Needs --config=fuzz, which `run` gives.
cc_binary(
    name = "fuzzer",
    testonly = True,
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":entry"],
)

cc_library(
    name = "class_file_entry",
    testonly = True,
    srcs = ["class_file_fuzzer.cc"],
    copts = COPTS,
    linkstatic = True,
    deps = ["//transpiler/bytecode"],
    alwayslink = True,
)

cc_binary(
    name = "class_file_fuzzer",
    testonly = True,
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":class_file_entry"],
)

clj_binary(
    name = "replay",
    testonly = True,
    main = "fuzz.targets",
    deps = [":targets"],
)

output_test(
    name = "seeds_test",
    program = "replay",
    stem = "seeds",
)
