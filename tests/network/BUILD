load("//rules:defs.bzl", "clj_test")

# What Kiln does otherwise than the JVM, so that no case can show it. Only loopback is used.
[clj_test(
    name = name,
    size = "small",
    srcs = [name + ".clj"],
) for name in [
    "bad_clients_test",
    "names_test",
]]
