# The collections against simple models, and printing then reading. See check.clj for the settings.

load("//rules:defs.bzl", "clj_test")

clj_test(
    name = "properties",
    size = "medium",
    srcs = glob(["*.clj"]),
    deps = ["//tests/libraries:test_check_lib"],
)
