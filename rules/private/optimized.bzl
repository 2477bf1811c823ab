"""Builds the runtime, the tools and the standard library once, whatever the mode.

A plain build would compile the runtime for the transpiler, again for the program, and again under
`-c opt`. The rules here move all three uses into the *standard configuration* of their CPU, where they are
the same actions: `-c opt`, the pinned toolchain, Kiln's platform and no further flags. A release is built
in it too. Only another toolchain, or options such as `--copt=-g`, get a copy of their own.
"""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load("//rules/toolchain:config.bzl", "CPUS", "EXEC_CONSTRAINTS", "EXEC_CPU", "SANITIZERS")
load(":flags.bzl", "COPTS")
load(":pinning.bzl", "EXTRA_TOOLCHAINS", "PINNED")
load(":prebuilt.bzl", "RELEASED_TAG", "built_tool", "released_cc_library")
load(":precompiled.bzl", "PRECOMPILED_COPTS", "PRECOMPILED_INPUTS")
load(":providers.bzl", "CljInfo")

visibility("//...")

_MODE = "//command_line_option:compilation_mode"
_PLATFORMS = "//command_line_option:platforms"
_FEATURES = "//command_line_option:features"
_HOST_FEATURES = "//command_line_option:host_features"
_FLAGS = ["//command_line_option:" + name for name in ["conlyopt", "copt", "cxxopt", "linkopt"]]

STANDARD_OPTIONS = _FLAGS + [EXTRA_TOOLCHAINS, _FEATURES, _MODE, _PLATFORMS]

def standard_configuration(cpu, features = []):
    """Returns the values of `STANDARD_OPTIONS` for a CPU. Of the features, only sanitizers count."""
    return {option: [] for option in _FLAGS} | {
        EXTRA_TOOLCHAINS: [PINNED],
        _FEATURES: [name for name in features if name in SANITIZERS],
        _MODE: "opt",
        _PLATFORMS: [str(Label("//rules/platforms:" + CPUS[cpu].platform))],
    }

def _to_optimized_impl(settings, attr):
    if attr.standard_cpu:
        return standard_configuration(attr.standard_cpu, settings[_FEATURES])
    return settings | {_MODE: "opt"}

_to_optimized = transition(implementation = _to_optimized_impl, inputs = STANDARD_OPTIONS, outputs = STANDARD_OPTIONS)

_STANDARD_CPU = select({Label("//rules/private:standard_" + cpu): cpu for cpu in CPUS} | {"//conditions:default": ""})

# The rules run only on execution platforms with EXEC_CONSTRAINTS, and a static executable for that CPU suits
# them all. Unlike cfg = "exec", this shares the runtime with the programs that are built for the same CPU.
def _to_execution_platform_impl(settings, attr):
    return standard_configuration(EXEC_CPU, settings[_HOST_FEATURES] if attr.takes_sanitizers else [])

_to_execution_platform = transition(
    implementation = _to_execution_platform_impl,
    inputs = [_HOST_FEATURES],
    outputs = STANDARD_OPTIONS,
)

def _optimized_library_impl(ctx):
    actual = ctx.attr.actual[0]
    forwarded = [DefaultInfo, CcInfo, CljInfo, OutputGroupInfo]
    return [actual[provider] for provider in forwarded if provider in actual]

_optimized_library = rule(
    implementation = _optimized_library_impl,
    attrs = {
        "actual": attr.label(mandatory = True, cfg = _to_optimized, providers = [CcInfo]),
        "standard_cpu": attr.string(),
    },
    provides = [CcInfo],
)

def optimized_library(name, **kwargs):
    """Stands for the C++ or Clojure library `actual`, built in the shared configuration."""
    _optimized_library(name = name, standard_cpu = _STANDARD_CPU, **kwargs)

def _forward_executable_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.actual, is_executable = True)
    return [DefaultInfo(executable = executable)]

_optimized_binary = rule(
    implementation = _forward_executable_impl,
    attrs = {
        "actual": attr.label(mandatory = True, cfg = _to_optimized, executable = True),
        "standard_cpu": attr.string(),
    },
    executable = True,
)

def optimized_binary(name, **kwargs):
    """Stands for the executable `actual`, which has no runfiles, built in the shared configuration."""
    _optimized_binary(name = name, standard_cpu = _STANDARD_CPU, **kwargs)

_tool = rule(
    implementation = _forward_executable_impl,
    attrs = {
        "actual": attr.label(mandatory = True, allow_files = True, cfg = _to_execution_platform, executable = True),
        "takes_sanitizers": attr.bool(),
    },
    exec_compatible_with = EXEC_CONSTRAINTS,
    executable = True,
)

def tool(name, actual, **kwargs):
    """Stands for a static executable without runfiles that runs on the execution platform. A release carries it.

    Args:
      name: The target's name.
      actual: The target that builds the executable.
      **kwargs: Further attributes. With `takes_sanitizers`, those in --host_features apply.
    """
    _tool(name = name, actual = built_tool(name, actual), tags = [RELEASED_TAG], **kwargs)

def optimized_cc_library(name, copts, visibility, **kwargs):
    """A cc_library with Kiln's flags, built in the shared configuration.

    Args:
      name: The target's name.
      copts: Flags to add to Kiln's, such as the optimisation level.
      visibility: The target's visibility.
      **kwargs: Further attributes of the cc_library.
    """
    released_cc_library(
        name = name + "_cc",
        additional_compiler_inputs = PRECOMPILED_INPUTS,
        copts = COPTS + copts + PRECOMPILED_COPTS,
        tags = ["manual"],  # Or `//...` would build it in the top-level configuration as well.
        **kwargs
    )
    optimized_library(name = name, actual = name + "_cc", visibility = visibility)
