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
load(":optimized.bzl", "optimized_library")
load(":providers.bzl", "CljInfo")
load(":transpile.bzl", "transpile")

visibility("//...")

def _build_library(ctx, transpiler_flags):
    transpiled = transpile(ctx, clj_dependencies(ctx), transpiler_flags)
    cc = cc_arguments(ctx)
    objects = compile_units(ctx, cc, transpiled.generated_cc)
    linking_context, _ = cc_common.create_linking_context_from_compilation_outputs(
        compilation_outputs = objects,
        linking_contexts = linking_contexts(ctx),
        disallow_dynamic_library = True,
        **cc
    )
    return [
        DefaultInfo(
            files = depset(objects.objects or objects.pic_objects),
            runfiles = collect_runfiles(ctx),
        ),
        CcInfo(linking_context = linking_context),
        OutputGroupInfo(generated_cc = transpiled.generated_cc, ir = transpiled.ir),
        transpiled.info,
    ]

def _clj_library_impl(ctx):
    return _build_library(ctx, transpiler_flags = [])

clj_library = rule(
    implementation = _clj_library_impl,
    doc = "Compiles Clojure namespaces, each as its own C++ translation unit.",
    attrs = BASE_ATTRS | STDLIB_ATTRS,
    fragments = ["cpp"],
    provides = [CcInfo, CljInfo],
    toolchains = CC_TOOLCHAINS,
)

def _clj_bundled_library_impl(ctx):
    return _build_library(ctx, transpiler_flags = ["--bundled"])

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
