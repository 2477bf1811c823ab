"""What a clj_library gives to C++ targets. None of it is built until one of them depends on it."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":compile.bzl", "cc_arguments")
load(":flags.bzl", "GENERATED_COPTS")
load(":paths.bzl", "ascii_path")
load(":pinning.bzl", "pin")
load(":resources.bzl", "embed_resources")
load(":transpile.bzl", "generate_main", "transpile_exports")

visibility("//...")

EXPORT_ATTRS = {"_handle": attr.label(default = "//runtime:handle", cfg = pin)}

def export_to_cc(ctx, variant, resources):
    """Declares the headers of the target's exported functions, and the code behind them.

    Args:
      ctx: The context of a clj_library.
      variant: The target's linked variant: its `deps`, what was `transpiled`, and its `info`.
      resources: The target's CljResourcesInfo.

    Returns:
      A struct of the `headers` and the target's `cc_info`.
    """
    name = ctx.label.name + ".exports"
    headers, units = transpile_exports(ctx, name, variant.deps)
    cc = cc_arguments(ctx, name)
    _, objects = cc_common.compile(
        srcs = units + [generate_main(ctx, variant.transpiled, main = None)] + embed_resources(ctx, resources),
        compilation_contexts = [ctx.attr._runtime[0][CcInfo].compilation_context],
        user_compile_flags = GENERATED_COPTS,
        **cc
    )
    linking_context, _ = cc_common.create_linking_context_from_compilation_outputs(
        compilation_outputs = objects,
        linking_contexts = [variant.info.linking_context],
        alwayslink = True,  # Nothing refers to the table of resources by name.
        disallow_dynamic_library = True,
        **cc
    )

    # Each header is included by the path of its source, from the root or from the package.
    folder = ascii_path(name) + ".kiln"
    compilation_context, _ = cc_common.compile(
        public_hdrs = headers,
        strip_include_prefix = folder,
        include_prefix = ctx.label.package,
        quote_includes = [header.path.rpartition(folder)[0] + folder for header in headers[:1]],
        compilation_contexts = [ctx.attr._handle[0][CcInfo].compilation_context],
        **cc_arguments(ctx, ctx.label.name + ".headers")
    )
    return struct(
        cc_info = CcInfo(compilation_context = compilation_context, linking_context = linking_context),
        headers = headers,
    )
