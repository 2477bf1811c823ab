load("//transpiler:layer.bzl", "layer")

# From forms to a tree. What it needs from above, it asks through environment.h and extension.h.
layer(
    name = "analyze",
    users = [
        "//transpiler/bytecode",
        "//transpiler/interop",
        "//transpiler/interpret",
        "//transpiler/load",
    ],
    deps = [
        "//runtime",
        "//transpiler/diagnostics",
        "//transpiler/tree",
    ],
)
