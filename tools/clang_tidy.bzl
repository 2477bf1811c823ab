"""An aspect that runs clang-tidy as one cached action a file: `./bazelw build --config=tidy //...`."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _compiler_flags(ctx, toolchain, context):
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        include_directories = context.includes,
        preprocessor_defines = context.defines,
        quote_include_directories = context.quote_includes,
        system_include_directories = context.system_includes,
        user_compile_flags = [flag for flag in ctx.rule.attr.copts if not flag.startswith("-include-pch")],
    )
    return cc_common.get_memory_inefficient_command_line(
        action_name = ACTION_NAMES.cpp_compile,
        feature_configuration = features,
        variables = variables,
    )

def _check(ctx, source, flags, inputs):
    stamp = ctx.actions.declare_file("%s.tidy/%s.ok" % (ctx.label.name, source.short_path))
    ctx.actions.run_shell(
        # clang-tidy counts the warnings that it suppressed even when it passes, so keep it quiet then.
        command = 'stamp=$1; shift; "$@" > "$stamp" 2>&1 || { cat "$stamp" >&2; exit 1; }',
        arguments = [
            stamp.path,
            ctx.file._clang_tidy.path,
            "--quiet",
            "--config-file=" + ctx.file._config.path,
            source.path,
            "--",
        ] + flags,
        inputs = depset([source, ctx.file._clang_tidy, ctx.file._config], transitive = inputs),
        outputs = [stamp],
        mnemonic = "ClangTidy",
        progress_message = "Running clang-tidy on " + source.short_path,
    )
    return stamp

def _clang_tidy_impl(target, ctx):
    if ctx.rule.kind in ["_optimized_binary", "_optimized_library", "_tool"]:
        actual = ctx.rule.attr.actual[0]
        return [OutputGroupInfo(clang_tidy = getattr(actual[OutputGroupInfo], "clang_tidy", []))]
    if ctx.label.workspace_name or ctx.rule.kind not in ["cc_binary", "cc_library", "cc_test"]:
        return []
    toolchain = find_cc_toolchain(ctx)
    context = cc_common.merge_compilation_contexts(compilation_contexts = [
        dep[CcInfo].compilation_context
        for dep in [target] + getattr(ctx.rule.attr, "implementation_deps", [])
    ])
    flags = _compiler_flags(ctx, toolchain, context)
    inputs = [context.headers, toolchain.all_files]
    sources = [file for file in ctx.rule.files.srcs if file.extension == "cc"]
    return [OutputGroupInfo(clang_tidy = [_check(ctx, source, flags, inputs) for source in sources])]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attr_aspects = ["actual"],
    attrs = {
        "_clang_tidy": attr.label(default = "@kiln_llvm_dev//:clang_tidy", allow_single_file = True),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
    },
    fragments = ["cpp"],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
