load("@kiln//rules:defs.bzl", "clj_binary", "clj_library", "clj_test")

clj_library(
    name = "query",
    srcs = [
        "input.clj",
        "main.clj",
        "path.clj",
        "table.clj",
    ],
)

clj_binary(
    name = "ednq",
    main = "ednq.main",
    deps = [":query"],
)

clj_test(
    name = "ednq_test",
    srcs = ["ednq_test.clj"],
    deps = [":query"],
)
