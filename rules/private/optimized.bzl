"""Builds the runtime, the transpiler and the standard library once, whatever the mode.

A plain build would compile the runtime for the transpiler, again for the program, and again under
`-c opt`. The rules here move all three uses into the `opt` configuration, where they are the same
actions, under `-c dbg` too. Only cross-compiling and options such as `--copt` get a copy of their own.
"""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_library")
load(":flags.bzl", "COPTS")
load(":providers.bzl", "CljInfo")

visibility("//...")

_MODE = "//command_line_option:compilation_mode"

def _to_opt_impl(_settings, _attr):
    return {_MODE: "opt"}

_to_opt = transition(
    implementation = _to_opt_impl,
    inputs = [],
    outputs = [_MODE],
)

# The options that say what code to make, each with the option that says it for the build machine.
_HOST_OPTIONS = {
    "//command_line_option:" + name: "//command_line_option:host_" + name
    for name in ["conlyopt", "copt", "cpu", "cxxopt", "features", "linkopt"]
}
_PLATFORMS = "//command_line_option:platforms"
_HOST_PLATFORM = "//command_line_option:host_platform"

def _to_host_impl(settings, _attr):
    options = {option: settings[host_option] for option, host_option in _HOST_OPTIONS.items()}
    return options | {_MODE: "opt", _PLATFORMS: [str(settings[_HOST_PLATFORM])]}

# Unlike cfg = "exec", this arrives at the configuration of a native build. So where output folders
# are named after platforms, a cross build finds the transpiler of a native one in the cache.
_to_host = transition(
    implementation = _to_host_impl,
    inputs = _HOST_OPTIONS.values() + [_HOST_PLATFORM],
    outputs = _HOST_OPTIONS.keys() + [_MODE, _PLATFORMS],
)

_EXTRA_TOOLCHAINS = "//command_line_option:extra_toolchains"

def _to_pinned_host_impl(settings, _attr):
    options = {option: [] for option in _HOST_OPTIONS} | {"//command_line_option:cpu": settings["//command_line_option:host_cpu"]}
    return options | {
        _EXTRA_TOOLCHAINS: [str(Label("//rules/toolchain:linux_x86_64"))],
        _MODE: "opt",
        _PLATFORMS: [str(settings[_HOST_PLATFORM])],
    }

# Clang's prebuilt libraries link only against the pinned libstdc++, whatever toolchain the user has.
_to_pinned_host = transition(
    implementation = _to_pinned_host_impl,
    inputs = ["//command_line_option:host_cpu", _HOST_PLATFORM],
    outputs = _HOST_OPTIONS.keys() + [_EXTRA_TOOLCHAINS, _MODE, _PLATFORMS],
)

def _optimized_library_impl(ctx):
    actual = ctx.attr.actual[0]
    forwarded = [DefaultInfo, CcInfo, CljInfo, OutputGroupInfo]
    return [actual[provider] for provider in forwarded if provider in actual]

optimized_library = rule(
    implementation = _optimized_library_impl,
    doc = "Stands for a C++ or Clojure library, built in the shared configuration.",
    attrs = {"actual": attr.label(mandatory = True, cfg = _to_opt, providers = [CcInfo])},
    provides = [CcInfo],
)

def _forward_executable_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.executable.actual, is_executable = True)
    return [DefaultInfo(executable = executable)]

def _forward_executable(cfg, doc):
    return rule(
        implementation = _forward_executable_impl,
        doc = doc,
        attrs = {"actual": attr.label(mandatory = True, cfg = cfg, executable = True)},
        executable = True,
    )

optimized_binary = _forward_executable(
    cfg = _to_opt,
    doc = "Stands for an executable without runfiles, built in the shared configuration.",
)

host_binary = _forward_executable(
    cfg = _to_host,
    doc = "Stands for an executable without runfiles, built for the host platform.",
)

pinned_host_binary = _forward_executable(
    cfg = _to_pinned_host,
    doc = "Stands for an executable without runfiles, built for the host by the pinned toolchain.",
)

def optimized_cc_library(name, copts, visibility, **kwargs):
    """A cc_library with Kiln's flags, built in the shared configuration.

    Args:
      name: The target's name.
      copts: Flags to add to Kiln's, such as the optimisation level.
      visibility: The target's visibility.
      **kwargs: Further attributes of the cc_library.
    """
    cc_library(
        name = name + "_cc",
        copts = COPTS + copts,
        linkstatic = True,
        tags = ["manual"],  # Or `//...` would build it in the top-level configuration as well.
        **kwargs
    )
    optimized_library(name = name, actual = name + "_cc", visibility = visibility)
