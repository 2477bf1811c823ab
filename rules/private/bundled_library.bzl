"""The parts of the standard library, from source or from a release."""

load("@rules_cc//cc:defs.bzl", "CcInfo", "cc_common")
load(":cc_toolchain.bzl", "cc_configuration")
load(":clj_library.bzl", "build_variant", "library_providers")
load(":compile.bzl", "BASE_ATTRS", "BASE_RULE", "clj_dependencies", "linking_contexts")
load(":optimized.bzl", "optimized_library")
load(":prebuilt.bzl", "RELEASED_TAG", "select_built")
load(":providers.bzl", "CljInfo", "CljVariantInfo")
load(":resources.bzl", "collect_resources")
load(":transpile.bzl", "new_unit", "pack_units", "transitive_fields")

visibility("//...")

def _released_variant(ctx):
    """Returns the CljVariantInfo of the files that release/contents.bzl took from a build of this target."""
    deps = clj_dependencies(ctx, is_open = False)
    transpiled = {file.short_path.rpartition(".transpiled/")[2]: file for file in ctx.files.transpiled}
    units = pack_units(ctx, [
        new_unit(ctx, source, transpiled[source.owner.name.removesuffix(source.extension) + "json"])
        for source in ctx.files.srcs
    ])
    toolchain, features = cc_configuration(ctx)
    library = cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = toolchain,
        feature_configuration = features,
        static_library = ctx.files.archive[0],
    )
    own = cc_common.create_linker_input(owner = ctx.label, libraries = depset([library]))
    return CljVariantInfo(
        linking_context = cc_common.merge_linking_contexts(
            linking_contexts = [cc_common.create_linking_context(linker_inputs = depset([own]))] + linking_contexts(ctx, deps),
        ),
        units = units,
        **transitive_fields(units, [transpiled[".unsupported"]], deps)
    )

# As on the JVM, calls inside the standard library do not see a redefinition, so it has one variant.
def _bundled_library_impl(ctx):
    resources = collect_resources(ctx)
    if ctx.files.archive:
        only = _released_variant(ctx)
        return [CcInfo(linking_context = only.linking_context), CljInfo(linked = only, open = only, resources = resources)]
    only = build_variant(ctx, is_open = False, flags = ["--bundled"])
    return library_providers(ctx, linked = only, open = only, resources = resources)

_bundled_library = rule(
    implementation = _bundled_library_impl,
    attrs = BASE_ATTRS | {
        "archive": attr.label_list(allow_files = True, doc = "The compiled `srcs`, if a release has them."),
        "stands_in": attr.bool(doc = "Whether it replaces a published library, and is absent without that one's jar."),
        "transpiled": attr.label_list(allow_files = True, doc = "Their interfaces and their unsupported calls."),
        "without_bitcode": attr.string_list(doc = "Folders whose code a link with a profile takes as it is."),
    },
    provides = [CcInfo, CljInfo],
    **BASE_RULE
)

def clj_bundled_library(name, visibility, **kwargs):
    """A part of the standard library: a clj_library that sees only its `deps`, built once.

    Args:
      name: The target's name.
      visibility: The target's visibility.
      **kwargs: The attributes of a clj_library.
    """
    actual = name + "_clj"
    _bundled_library(
        name = actual,
        archive = select_built(actual, ".a", []),
        transpiled = select_built(actual, ".transpiled", []),
        tags = ["manual", RELEASED_TAG],
        **kwargs
    )
    optimized_library(name = name, actual = actual, visibility = visibility)
