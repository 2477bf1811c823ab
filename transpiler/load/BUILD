load("//transpiler:layer.bzl", "layer")

# Finds and loads namespaces, and runs their forms on demand, sealed from the build machine.
layer(
    name = "load",
    users = ["//transpiler/driver"],
    deps = [
        "//runtime",
        "//transpiler/analyze",
        "//transpiler/bytecode",
        "//transpiler/diagnostics",
        "//transpiler/evaluate",
        "//transpiler/interpret",
        "//transpiler/tree",
    ],
)
