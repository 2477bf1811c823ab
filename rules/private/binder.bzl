"""The binder, which reads C++ headers for `cpp/` forms, and what a transpile action needs to start it.

A namespace may include a system header without any `deps`, so every target needs the toolchain's
headers. One action packs them, with the runtime's, and each transpile action takes that one file.
"""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("//rules/toolchain:config.bzl", "EXEC_CONSTRAINTS")
load(":cc_toolchain.bzl", "CC_TOOLCHAIN_ATTRS", "cc_configuration")
load(":cpp.bzl", "header_context")
load(":flags.bzl", "GENERATED_COPTS")
load(":pinning.bzl", "pin")
load(":providers.bzl", "CljInfo")

visibility("//...")

_BinderInfo = provider(
    doc = "The binder for one configuration.",
    fields = {
        "archive": "File: the headers of the toolchain, of Clang itself and of the runtime.",
        "executable": "File: the binder.",
        "flags": "list of string: what the binder needs beyond the flags of the target's compiler.",
    },
)

def _binder_impl(ctx):
    toolchain, _ = cc_configuration(ctx)
    files = depset(transitive = [
        toolchain.all_files,
        ctx.attr.builtin_headers[DefaultInfo].files,
        ctx.attr.runtime[CcInfo].compilation_context.headers,
    ])
    archive = ctx.actions.declare_file(ctx.label.name + ".headers.a")
    paths = ctx.actions.args().use_param_file("%s", use_always = True).set_param_file_format("multiline")
    paths.add_all(files)
    ctx.actions.run(
        executable = ctx.executable.executable,
        arguments = ["pack", archive.path, paths],
        inputs = files,
        outputs = [archive],
        mnemonic = "CljPackHeaders",
        progress_message = "Packing the headers of the C++ toolchain",
    )

    # Whichever compiler the target has, the binder is this Clang, and needs its stddef.h and the like.
    flags = ["-resource-dir=%s/lib/clang/19" % ctx.attr.builtin_headers.label.workspace_root]
    if toolchain.compiler != "clang":
        flags += ["-idirafter" + folder for folder in toolchain.built_in_include_directories]
    return [
        DefaultInfo(files = depset([archive])),
        _BinderInfo(archive = archive, executable = ctx.executable.executable, flags = flags),
    ]

binder = rule(
    implementation = _binder_impl,
    doc = "Pairs the binder with an archive of the headers that every target may include.",
    attrs = CC_TOOLCHAIN_ATTRS | {
        "builtin_headers": attr.label(mandatory = True, doc = "The headers of the Clang that is in the binder."),
        "executable": attr.label(mandatory = True, executable = True, cfg = "target"),
        "runtime": attr.label(mandatory = True, providers = [CcInfo]),
    },
    fragments = ["cpp"],
    exec_compatible_with = EXEC_CONSTRAINTS,
)

# The standard library does without this, so that a change to the binder leaves it alone.
BINDER_ATTRS = {"_binder": attr.label(default = "//rules/private:binder", cfg = pin, providers = [_BinderInfo])}

def _compiler_flags(ctx):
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
    return cc_common.get_memory_inefficient_command_line(
        action_name = ACTION_NAMES.cpp_compile,
        feature_configuration = features,
        variables = variables,
    )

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
    info = ctx.attr._binder[0][_BinderInfo]
    args.add_all([info.executable, "serve", info.archive] + _compiler_flags(ctx) + info.flags, before_each = "--binder")
    return depset(
        [info.executable, info.archive],
        transitive = [dep[CcInfo].compilation_context.headers for dep in ctx.attr.deps if CljInfo not in dep],
    )
