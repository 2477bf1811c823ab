# Tests of kiln.class. The JVM has no such macros, so these assert where a case compares output.

load("//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")
load("//tests/harness:cases.bzl", "output_test")

clj_library(
    name = "shapes",
    srcs = ["shapes.clj"],
)

clj_test(
    name = "defclass_test",
    size = "small",
    srcs = ["defclass_test.clj"],
    deps = [":shapes"],
)

clj_binary(
    name = "linked",
    srcs = ["defclass_test.clj"],
    main = "classes.defclass-test",
    deps = [":shapes"],
)

output_test(
    name = "linked_test",
    size = "small",
    program = ":linked",
    stem = "linked",
)
