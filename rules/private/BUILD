load("//rules/toolchain:config.bzl", "CPUS", "SANITIZERS")
load(":binder.bzl", "binder")
load(":cc_toolchain.bzl", "pinned_settings", "resolved_cc_toolchain")
load(":optimized.bzl", "tool")
load(":precompiled.bzl", "precompiled_header")

package(default_visibility = ["//visibility:public"])

# The reference of the rules is generated from these.
filegroup(
    name = "sources",
    srcs = glob(["*.bzl"]),
    visibility = ["//tests/golden:__pkg__"],
)

resolved_cc_toolchain(name = "cc_toolchain")

pinned_settings(
    name = "pinned",
    cpus = CPUS,
)

# Kiln's libraries can build in the standard configuration of optimized.bzl.
pinned_settings(
    name = "standard",
    cpus = CPUS,
    without_flags = True,
)

# They would build to just what a release carries.
pinned_settings(
    name = "as_released",
    cpus = CPUS,
    without_flags = True,
    without_sanitizers = True,
)

exports_files(["standard_headers.h"])

precompiled_header(
    name = "standard_headers",
    header = "standard_headers.h",
    tags = ["manual"],
)

[config_setting(
    name = sanitizer,
    values = {"features": sanitizer},
) for sanitizer in SANITIZERS]

alias(
    name = "sanitized",
    actual = select({
        ":asan": ":asan",
        "//conditions:default": ":ubsan",
    }),
)

tool(
    name = "transpiler",
    actual = "//transpiler:kiln_cc",
    takes_sanitizers = True,
)

binder(
    name = "binder",
    builtin_headers = "@kiln_llvm//:builtin_headers",
    executable = "//transpiler:binder",
    runtime = ":runtime",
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
)
