"""The clj_library rule."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(
    ":compile.bzl",
    "BASE_ATTRS",
    "PUBLIC_RULE",
    "STDLIB_ATTRS",
    "cc_arguments",
    "clj_dependencies",
    "collect_runfiles",
    "compile_units",
    "linking_contexts",
)
load(":coverage.bzl", "coverage_flags", "instrumented_files")
load(":exports.bzl", "EXPORT_ATTRS", "export_to_cc")
load(":notices.bzl", "gather_notices")
load(":providers.bzl", "CljInfo", "CljVariantInfo")
load(":resources.bzl", "collect_resources")
load(":transpile.bzl", "output_groups", "transpile")

visibility("//...")

def build_variant(ctx, is_open, flags, unpacked_jars = None):
    """Declares the actions of a library's open or linked variant.

    Args:
      ctx: The context of a library.
      is_open: Whether it is the variant that tests use.
      flags: Further flags for the transpiler.
      unpacked_jars: For an import, the folder that `kiln unpack` has made.

    Returns:
      A struct of the variant's `deps`, its CljVariantInfo as `info`, its `objects` and what was `transpiled`.
    """
    name = ctx.label.name + (".open" if is_open else "")
    deps = clj_dependencies(ctx, is_open)
    transpiled = transpile(ctx, name, deps, flags, unpacked_jars, has_dependents = True)
    cc = cc_arguments(ctx, name)
    objects = compile_units(ctx, cc, transpiled.generated_cc)
    linking_context, _ = cc_common.create_linking_context_from_compilation_outputs(
        compilation_outputs = objects,
        linking_contexts = linking_contexts(ctx, deps),
        disallow_dynamic_library = True,
        **cc
    )
    info = CljVariantInfo(
        direct_digests = transpiled.direct_digests,
        has_jars = transpiled.has_jars,
        linking_context = linking_context,
        transitive_digests = transpiled.transitive_digests,
        transitive_files = transpiled.transitive_files,
        transitive_reports = transpiled.transitive_reports,
        transitive_units = transpiled.transitive_units,
        transitive_unsupported = transpiled.transitive_unsupported,
        units = transpiled.units,
    )
    return struct(deps = deps, info = info, objects = objects.objects or objects.pic_objects, transpiled = transpiled)

def library_providers(ctx, linked, open, resources, has_exports = False):
    """Returns the providers of a library, given its two variants."""
    exports = export_to_cc(ctx, linked, resources) if has_exports else None
    notices = gather_notices(ctx, [linked.info.linking_context], resources)
    return [
        DefaultInfo(files = depset(linked.objects), runfiles = collect_runfiles(ctx)),
        exports.cc_info if exports else CcInfo(linking_context = linked.info.linking_context),
        CljInfo(linked = linked.info, open = open.info, resources = resources),
        output_groups(ctx, linked.transpiled, notices, headers = exports.headers if exports else []),
    ]

def build_library(ctx, unpacked_jars = None, flags = []):
    """Declares both variants of a clj_library, or of the import with these jars, and returns its providers."""
    return library_providers(
        ctx,
        linked = build_variant(ctx, is_open = False, flags = flags, unpacked_jars = unpacked_jars),
        open = build_variant(ctx, is_open = True, flags = flags + ["--open"], unpacked_jars = unpacked_jars),
        resources = collect_resources(ctx, [unpacked_jars] if unpacked_jars else []),
        has_exports = not unpacked_jars,
    )

def _clj_library_impl(ctx):
    return build_library(ctx, flags = coverage_flags(ctx)) + [instrumented_files(ctx)]

clj_library = rule(
    implementation = _clj_library_impl,
    doc = "Compiles Clojure namespaces for other targets to require. Each source becomes one C++ file. C++ targets " +
          "can depend on it too, and [call its exported functions](cpp-interop.md#calling-clojure-from-c).",
    attrs = BASE_ATTRS | STDLIB_ATTRS | EXPORT_ATTRS,
    provides = [CcInfo, CljInfo],
    **PUBLIC_RULE
)
