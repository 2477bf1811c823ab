"""The clj_binary, clj_test and clj_repl rules."""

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
    "stdlib_attr",
)
load(":coverage.bzl", "TEST_COVERAGE_ATTRS", "coverage_flags", "instrumented_files")
load(":notices.bzl", "gather_notices")
load(":paths.bzl", "path_from_package")
load(":profiles.bzl", "PROFILE_ATTRS", "link_program")
load(":repl.bzl", "describe_sources")
load(":resources.bzl", "collect_resources", "embed_resources")
load(":transpile.bzl", "generate_main", "output_groups", "transpile")

visibility("//...")

def _with_data_root(ctx, runfiles):
    """Bazel starts a test at the root of its runfiles, so the files below `data_root` get a second place there."""
    root = path_from_package(ctx.label.package, ctx.attr.data_root) + "/"
    files = [file for file in runfiles.files.to_list() if file.short_path.startswith(root)]
    return runfiles.merge(ctx.runfiles(symlinks = {file.short_path.removeprefix(root): file for file in files}))

def _build_executable(ctx, main, is_test = False, is_repl = False):
    is_open = is_test or is_repl
    deps = clj_dependencies(ctx, is_open)
    transpiled = transpile(ctx, ctx.label.name, deps, flags = coverage_flags(ctx) + (["--open"] if is_open else []))
    resources = collect_resources(ctx)
    runfiles = collect_runfiles(ctx)
    if is_test and ctx.attr.data_root:
        runfiles = _with_data_root(ctx, runfiles)
    if is_repl:
        resources, sources = describe_sources(ctx, transpiled, resources)
        runfiles = runfiles.merge(ctx.runfiles(sources))
    generated_cc = (
        transpiled.generated_cc +
        [generate_main(ctx, transpiled, main, transpiled.units if is_test else [], is_repl)] +
        embed_resources(ctx, resources)
    )
    cc = cc_arguments(ctx, ctx.label.name)
    executable, program = link_program(ctx, cc, compile_units(ctx, cc, generated_cc), linking_contexts(ctx, deps), runfiles)
    environment = {name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}
    return [
        DefaultInfo(executable = executable, runfiles = runfiles),
        output_groups(ctx, transpiled, gather_notices(ctx, program.linking_contexts, resources), generated_cc),
        instrumented_files(ctx),
        program,
        RunEnvironmentInfo(environment = environment, inherited_environment = ctx.attr.env_inherit if is_test else []),
    ]

_EXECUTABLE_ATTRS = BASE_ATTRS | STDLIB_ATTRS | {
    "env": attr.string_dict(
        doc = "Environment variables to set under `bazel run` and `bazel test`. In a value, `$(rootpath LABEL)` " +
              "gives the path of a file in `data`.",
    ),
}

def _clj_binary_impl(ctx):
    return _build_executable(ctx, ctx.attr.main)

clj_binary = rule(
    implementation = _clj_binary_impl,
    doc = "Compiles a Clojure program to a static executable that is named after the target. It also declares the " +
          "target `NAME.train`, which runs the program and writes a [profile](profiles.md).",
    attrs = _EXECUTABLE_ATTRS | PROFILE_ATTRS | {
        "main": attr.string(
            mandatory = True,
            doc = "The namespace whose `-main` starts the program. It is in `srcs` or in `deps`.",
        ),
    },
    executable = True,
    **PUBLIC_RULE
)

def _clj_test_impl(ctx):
    return _build_executable(ctx, "kiln.test-runner", is_test = True)

clj_test = rule(
    implementation = _clj_test_impl,
    doc = "Runs `clojure.test` on the namespaces in `srcs`. A test may redefine any var. See [Testing](testing.md).",
    attrs = _EXECUTABLE_ATTRS | TEST_COVERAGE_ATTRS | {
        "data_root": attr.string(
            doc = "The folder that the test's file paths are relative to, if that is not the workspace's root. Write " +
                  "it relative to the package, such as `.`, or as `//folder`. The test then finds the files of " +
                  "`data` by their paths from that folder too.",
        ),
        "env_inherit": attr.string_list(doc = "Environment variables that `bazel test` passes on from its own."),
        "_stdlib": stdlib_attr(["//stdlib:test_runner"]),
    },
    # Bazel 9 would look for a machine of the target's kind, and reject a test that runs under qemu.
    exec_groups = {"test": exec_group()},
    test = True,
    **PUBLIC_RULE
)

def _clj_repl_impl(ctx):
    return _build_executable(ctx, "kiln.repl", is_repl = True)

clj_repl = rule(
    implementation = _clj_repl_impl,
    doc = "A prompt, or with `--nrepl` a server, with the namespaces of `srcs` and `deps` loaded. " +
          "Any var may be redefined. It also runs [scripts](scripts.md).",
    attrs = _EXECUTABLE_ATTRS | {
        "_stdlib": stdlib_attr(["//repl", "//stdlib:repl"]),
    },
    executable = True,
    **PUBLIC_RULE
)
