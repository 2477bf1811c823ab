load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load(":optimized.bzl", "host_binary")

config_setting(
    name = "target_is_host",
    constraint_values = HOST_CONSTRAINTS,
)

[config_setting(
    name = sanitizer,
    values = {"features": sanitizer},
    visibility = ["//visibility:public"],
) for sanitizer in [
    "asan",
    "ubsan",
]]

alias(
    name = "sanitized",
    actual = select({
        ":asan": ":asan",
        "//conditions:default": ":ubsan",
    }),
    visibility = ["//visibility:public"],
)

# The transpiler as the rules run it. When the build machine can run what the build makes, the
# transpiler shares the target's configuration, and with it the compiled runtime.
alias(
    name = "transpiler",
    actual = select({
        ":target_is_host": "//transpiler:kiln",
        "//conditions:default": ":cross_transpiler",
    }),
    visibility = ["//visibility:public"],
)

host_binary(
    name = "cross_transpiler",
    actual = "//transpiler:kiln",
    tags = ["manual"],
)

config_setting(
    name = "for_debugger",
    values = {"compilation_mode": "dbg"},
)

# What generated code includes and links.
alias(
    name = "runtime",
    actual = select({
        ":for_debugger": "//runtime/debug",
        "//conditions:default": "//runtime",
    }),
    visibility = ["//visibility:public"],
)
