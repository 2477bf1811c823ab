"""The clj_library rule, and its variant for the standard library."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(
    ":compile.bzl",
    "BASE_ATTRS",
    "CC_TOOLCHAINS",
    "STDLIB_ATTRS",
    "cc_arguments",
    "clj_dependencies",
    "collect_runfiles",
    "compile_units",
    "linking_contexts",
)
load(":exports.bzl", "EXPORT_ATTRS", "export_to_cc")
load(":optimized.bzl", "optimized_library")
load(":providers.bzl", "CljInfo", "CljVariantInfo")
load(":resources.bzl", "collect_resources")
load(":transpile.bzl", "output_groups", "transpile")

visibility("//...")

def _build_variant(ctx, is_open, flags, unpacked_jars = None):
    name = ctx.label.name + (".open" if is_open else "")
    deps = clj_dependencies(ctx, is_open)
    transpiled = transpile(ctx, name, deps, flags, unpacked_jars)
    cc = cc_arguments(ctx, name)
    objects = compile_units(ctx, cc, transpiled.generated_cc)
    linking_context, _ = cc_common.create_linking_context_from_compilation_outputs(
        compilation_outputs = objects,
        linking_contexts = linking_contexts(ctx, deps),
        disallow_dynamic_library = True,
        **cc
    )
    info = CljVariantInfo(
        linking_context = linking_context,
        transitive_files = transpiled.transitive_files,
        transitive_units = transpiled.transitive_units,
        transitive_unsupported = transpiled.transitive_unsupported,
        units = transpiled.units,
    )
    return struct(deps = deps, info = info, objects = objects.objects or objects.pic_objects, transpiled = transpiled)

def _providers(ctx, linked, open, resources, has_exports = False):
    exports = export_to_cc(ctx, linked, resources) if has_exports else None
    return [
        DefaultInfo(files = depset(linked.objects), runfiles = collect_runfiles(ctx)),
        exports.cc_info if exports else CcInfo(linking_context = linked.info.linking_context),
        CljInfo(linked = linked.info, open = open.info, resources = resources),
        output_groups(ctx, linked.transpiled, headers = exports.headers if exports else []),
    ]

def build_library(ctx, unpacked_jars = None):
    """Declares both variants of a clj_library, or of the import with these jars, and returns its providers."""
    return _providers(
        ctx,
        linked = _build_variant(ctx, is_open = False, flags = [], unpacked_jars = unpacked_jars),
        open = _build_variant(ctx, is_open = True, flags = ["--open"], unpacked_jars = unpacked_jars),
        resources = collect_resources(ctx, [unpacked_jars] if unpacked_jars else []),
        has_exports = not unpacked_jars,
    )

def _clj_library_impl(ctx):
    return build_library(ctx)

clj_library = rule(
    implementation = _clj_library_impl,
    doc = "Compiles Clojure namespaces, each as its own C++ translation unit.",
    attrs = BASE_ATTRS | STDLIB_ATTRS | EXPORT_ATTRS,
    fragments = ["cpp"],
    provides = [CcInfo, CljInfo],
    toolchains = CC_TOOLCHAINS,
)

def _clj_bundled_library_impl(ctx):
    # As on the JVM, calls inside the standard library do not see a redefinition.
    only = _build_variant(ctx, is_open = False, flags = ["--bundled"])
    return _providers(ctx, linked = only, open = only, resources = collect_resources(ctx))

_clj_bundled_library = rule(
    implementation = _clj_bundled_library_impl,
    attrs = BASE_ATTRS,
    fragments = ["cpp"],
    provides = [CcInfo, CljInfo],
    toolchains = CC_TOOLCHAINS,
)

def clj_bundled_library(name, visibility, **kwargs):
    """A part of the standard library: a clj_library that sees only its `deps`, built once.

    Args:
      name: The target's name.
      visibility: The target's visibility.
      **kwargs: The attributes of a clj_library.
    """
    _clj_bundled_library(name = name + "_clj", tags = ["manual"], **kwargs)
    optimized_library(name = name, actual = name + "_clj", visibility = visibility)
