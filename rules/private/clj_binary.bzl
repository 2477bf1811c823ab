"""The clj_binary rule."""

load("@rules_cc//cc:defs.bzl", "cc_common")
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
load(":transpile.bzl", "generate_main", "transpile")

visibility("//...")

def _clj_binary_impl(ctx):
    transpiled = transpile(ctx, clj_dependencies(ctx), flags = [])
    generated_cc = transpiled.generated_cc + [generate_main(ctx, ctx.attr.main, transpiled.info)]
    cc = cc_arguments(ctx)
    linked = cc_common.link(
        compilation_outputs = compile_units(ctx, cc, generated_cc),
        linking_contexts = linking_contexts(ctx),
        link_deps_statically = True,
        **cc
    )
    return [
        DefaultInfo(executable = linked.executable, runfiles = collect_runfiles(ctx)),
        OutputGroupInfo(generated_cc = generated_cc, ir = transpiled.ir),
    ]

clj_binary = rule(
    implementation = _clj_binary_impl,
    doc = "Compiles a Clojure program to a static executable named after the target.",
    attrs = BASE_ATTRS | STDLIB_ATTRS | {
        "main": attr.string(
            mandatory = True,
            doc = "The namespace whose `-main` starts the program. It is in `srcs` or in `deps`.",
        ),
    },
    executable = True,
    fragments = ["cpp"],
    toolchains = CC_TOOLCHAINS,
)
