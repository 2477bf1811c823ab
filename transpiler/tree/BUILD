load("//transpiler:layer.bzl", "layer")

# The tree that the analyzer makes, and that the evaluator and the back end take.
layer(
    name = "tree",
    users = [
        "//transpiler/analyze",
        "//transpiler/bytecode",
        "//transpiler/driver",
        "//transpiler/emit",
        "//transpiler/evaluate",
        "//transpiler/interop",
        "//transpiler/interpret",
        "//transpiler/ir",
        "//transpiler/ir/lower",
        "//transpiler/load",
    ],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
    ],
)
