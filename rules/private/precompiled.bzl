"""Precompiles the standard headers, whose parsing is half the time of compiling Kiln's own C++.

A file must still include what it uses, since other toolchains, the sanitizers and clang-tidy do without this.
"""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("//rules/toolchain:config.bzl", "CPUS", "EXEC_CONSTRAINTS", "WORKING_FOLDER")
load(":flags.bzl", "COPTS")

visibility("//...")

def _precompiled_header_impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features)
    action = {"action_name": ACTION_NAMES.cpp_compile, "feature_configuration": features}
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        user_compile_flags = COPTS + ["-O2"],
    )
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    args = ctx.actions.args()
    args.add_all(cc_common.get_memory_inefficient_command_line(variables = variables, **action))
    args.add_all(["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"])
    args.add_all(["-x", "c++-header", ctx.file.header, "-o", output])
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**action),
        arguments = [args],
        env = {"PWD": WORKING_FOLDER},
        inputs = depset([ctx.file.header], transitive = [toolchain.all_files]),
        outputs = [output],
        mnemonic = "CppPrecompile",
        progress_message = "Precompiling " + ctx.file.header.short_path,
    )
    return [DefaultInfo(files = depset([output]))]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    doc = "Precompiles a header with the pinned toolchain, for code that has Kiln's flags.",
    attrs = {
        "header": attr.label(allow_single_file = True, mandatory = True),
        "_use_auto_exec_groups": attr.bool(default = False),
    },
    exec_compatible_with = EXEC_CONSTRAINTS,
    fragments = ["cpp"],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)

# Clang refuses a precompiled header if the flags have changed.
def _if_flags_are_standard(values):
    return select({Label("//rules/private:as_released_" + cpu): values for cpu in CPUS} | {"//conditions:default": []})

PRECOMPILED_COPTS = _if_flags_are_standard(["-include-pch $(execpath //rules/private:standard_headers)"])

PRECOMPILED_INPUTS = _if_flags_are_standard([
    Label("//rules/private:standard_headers"),
    Label("//rules/private:standard_headers.h"),
])
