load("//transpiler:layer.bzl", "layer")

# Errors and warnings, as a user sees them.
layer(
    name = "diagnostics",
    users = [
        "//transpiler/analyze",
        "//transpiler/bytecode",
        "//transpiler/driver",
        "//transpiler/emit",
        "//transpiler/evaluate",
        "//transpiler/interpret",
        "//transpiler/ir/lower",
        "//transpiler/load",
        "//transpiler/passes",
        "//transpiler/tree",
    ],
    deps = ["//runtime"],
)
