load("//transpiler:layer.bzl", "layer")

# The IR, with its printer, reader and verifier.
layer(
    name = "ir",
    users = [
        "//transpiler/driver",
        "//transpiler/emit",
        "//transpiler/ir/lower",
        "//transpiler/passes",
    ],
    deps = [
        "//runtime",
        "//transpiler/tree",
    ],
)
