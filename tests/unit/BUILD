load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:flags.bzl", "COPTS")
load("//tests/harness:unit.bzl", "unit_tests")

# Holds main() and the helpers that several folders share.
cc_library(
    name = "support",
    testonly = True,
    srcs = glob(["support/*.cc"]),
    hdrs = glob(["support/*.h"]),
    copts = COPTS,
    linkstatic = True,
    deps = [
        "//runtime",
        "//tests/harness:zip_writer",
        "//third_party:googletest",
        "//transpiler/driver",
    ],
)

unit_tests(
    name = "unit",
    data = ["//stdlib:sources"],
    deps = [":support"],
)
