# What the rest of Kiln uses of the transpiler. docs/architecture.md shows how its folders stack.

load("//rules/private:optimized.bzl", "optimized_binary")

# What a program that calls `eval` links.
alias(
    name = "front_end",
    actual = "//transpiler/interpret",
    visibility = ["//visibility:public"],
)

alias(
    name = "kiln_cc",
    actual = "//transpiler/driver:kiln_cc",
    tags = ["manual"],
    visibility = ["//rules/private:__pkg__"],
)

# For the target platform, as tests run it. The rules run //rules/private:transpiler.
optimized_binary(
    name = "kiln",
    actual = ":kiln_cc",
    visibility = ["//visibility:public"],
)

alias(
    name = "binder",
    actual = "//transpiler/binder",
    visibility = ["//visibility:public"],
)
