"""What the rules add under `bazel coverage`. The transpiler inserts the counters, not the C++ compiler."""

visibility("//...")

# Bazel runs this after a test, on the files that its processes have left. Its own needs Java.
TEST_COVERAGE_ATTRS = {
    "_lcov_merger": attr.label(default = "//tools/lcov_merger", executable = True, cfg = "exec"),
}

def coverage_flags(ctx):
    """Returns the transpiler's flags for a target that has `srcs`."""
    return ["--coverage"] if ctx.coverage_instrumented() else []

def instrumented_files(ctx):
    """Returns the provider that tells Bazel which sources to report on. `data` may hold programs."""
    return coverage_common.instrumented_files_info(
        ctx,
        source_attributes = ["srcs"],
        dependency_attributes = ["data", "deps"],
    )
