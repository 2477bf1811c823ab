# driver.out is what the program prints on the JVM, with Debian's libxerial-sqlite-jdbc-java.

load("//rules:defs.bzl", "clj_binary", "clj_test")
load("//tests/harness:cases.bzl", "output_test")

clj_binary(
    name = "driver",
    srcs = ["driver.clj"],
    main = "sqlite.driver",
    deps = ["//stdlib:sqlite"],
)

output_test(
    name = "driver_test",
    size = "small",
    program = ":driver",
    stem = "driver",
)

clj_test(
    name = "guards_test",
    size = "small",
    srcs = ["guards_test.clj"],
    deps = ["//stdlib:sqlite"],
)
