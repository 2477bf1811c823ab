load("@kiln//rules:defs.bzl", "clj_binary")

clj_binary(
    name = "hello",
    srcs = ["hello.clj"],
    main = "hello",
    visibility = ["//tests:__subpackages__"],
)
