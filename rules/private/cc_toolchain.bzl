"""The C++ toolchain of Clojure targets, and whether it builds Kiln's libraries in the standard way."""

load("@rules_cc//cc:defs.bzl", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("//rules/toolchain:config.bzl", "BITCODE", "EXEC_CONSTRAINTS", "SANITIZERS", "is_pinned")
load(":pinning.bzl", "pin")

visibility("//...")

_RESOLVES_CC_TOOLCHAIN = {
    "exec_compatible_with": EXEC_CONSTRAINTS,
    "fragments": ["cpp"],
    "toolchains": ["@bazel_tools//tools/cpp:toolchain_type"],
}

def _resolved_cc_toolchain_impl(ctx):
    return [find_cc_toolchain(ctx)]

resolved_cc_toolchain = rule(
    implementation = _resolved_cc_toolchain_impl,
    doc = "Stands for the C++ toolchain of its configuration.",
    **_RESOLVES_CC_TOOLCHAIN
)

# A Clojure rule resolves no toolchain itself, or the machine would need a compiler that is never used.
CC_TOOLCHAIN_ATTRS = {
    "_cc_toolchain": attr.label(default = "//rules/private:cc_toolchain", cfg = pin),
    "_use_auto_exec_groups": attr.bool(default = False),
}

def cc_configuration(ctx):
    """Returns the C++ toolchain of a rule with `CC_TOOLCHAIN_ATTRS`, and its features."""
    toolchain = ctx.attr._cc_toolchain[0][cc_common.CcToolchainInfo]
    return toolchain, cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features + [BITCODE],
        unsupported_features = ctx.disabled_features,
    )

def _changes_code(flag):
    """Says whether a compiler flag can change Kiln's libraries, which set their own -std and -O."""
    is_harmless = flag in ["-w", "-g0"] or (flag.startswith("-W") and "," not in flag)
    return not is_harmless and not flag.startswith(("-std=", "-O", "-fcolor-diagnostics", "-fdiagnostics-"))

def _pinned_cpu_impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    cpp = ctx.fragments.cpp
    has_flags = any([_changes_code(flag) for flag in cpp.copts + cpp.cxxopts + cpp.conlyopts])
    has_sanitizer = any([name in ctx.features for name in SANITIZERS])
    is_ruled_out = (ctx.attr.without_flags and has_flags) or (ctx.attr.without_sanitizers and has_sanitizer)
    return [config_common.FeatureFlagInfo(value = toolchain.cpu if is_pinned(toolchain) and not is_ruled_out else "")]

_pinned_cpu = rule(
    implementation = _pinned_cpu_impl,
    attrs = {
        "without_flags": attr.bool(),
        "without_sanitizers": attr.bool(),
    },
    **_RESOLVES_CC_TOOLCHAIN
)

def pinned_settings(name, cpus, **conditions):
    """Declares a config_setting NAME_CPU for each CPU, which matches when the pinned toolchain builds for it.

    Args:
      name: The start of the settings' names.
      cpus: The CPUs.
      **conditions: `without_flags` also rules out compiler flags that change code, and
        `without_sanitizers` the sanitizers.
    """
    _pinned_cpu(name = name, **conditions)
    for cpu in cpus:
        native.config_setting(name = name + "_" + cpu, flag_values = {name: cpu}, visibility = ["//visibility:public"])
