"""What a target's C++ compiler sees, which the binder must see as well."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load(":flags.bzl", "GENERATED_COPTS")
load(":providers.bzl", "CljInfo")

visibility("//...")

# The standard library does without these, so that a change to the binder leaves it alone.
BINDER_ATTRS = {
    "_binder": attr.label(default = "//transpiler:binder", executable = True, cfg = "target"),
    "_clang_headers": attr.label(default = "@kiln_llvm//:builtin_headers"),
}

def cc_configuration(ctx):
    """Returns the target's C++ toolchain and its features."""
    toolchain = find_cc_toolchain(ctx)
    return toolchain, cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )

def header_context(ctx):
    """Returns the compilation context of the runtime and of the C++ libraries in `deps`."""
    return cc_common.merge_compilation_contexts(compilation_contexts = [
        dep[CcInfo].compilation_context
        for dep in [ctx.attr._runtime] + ctx.attr.deps
        if CljInfo not in dep
    ])

def add_binder(ctx, args):
    """Tells a `kiln transpile` how to start the binder, should a namespace use C++.

    Args:
      ctx: The context of a Clojure rule.
      args: The arguments of the command.

    Returns:
      The files that the binder may read, itself included.
    """
    if not hasattr(ctx.attr, "_binder"):
        return depset()
    toolchain, features = cc_configuration(ctx)
    headers = header_context(ctx)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        include_directories = headers.includes,
        preprocessor_defines = headers.defines,
        quote_include_directories = headers.quote_includes,
        system_include_directories = depset(transitive = [headers.system_includes, headers.external_includes]),
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + GENERATED_COPTS,
    )
    flags = cc_common.get_memory_inefficient_command_line(
        action_name = ACTION_NAMES.cpp_compile,
        feature_configuration = features,
        variables = variables,
    )
    args.add("--binder", ctx.executable._binder)
    args.add_all(flags, before_each = "--binder")

    # Whichever compiler the target has, the binder is this Clang, and needs its stddef.h and the like.
    args.add("--binder", "-resource-dir=%s/lib/clang/19" % ctx.attr._clang_headers.label.workspace_root)
    if toolchain.compiler != "clang":
        args.add_all(toolchain.built_in_include_directories, before_each = "--binder", format_each = "-idirafter%s")
    return depset(
        [ctx.executable._binder],
        transitive = [headers.headers, toolchain.all_files, ctx.attr._clang_headers.files],
    )
