"""Lets a test run the transpiler on files that it writes itself."""

load("//rules/private:compile.bzl", "BASE_ATTRS")
load("//rules/private:providers.bzl", "CljInfo")

def _transpiler_arguments_impl(ctx):
    core = ctx.attr._core[CljInfo].linked
    words = [ctx.executable._transpiler.short_path, "transpile", "--label", "//app"]
    for unit in core.units:
        words += ["--dependency", unit.source.short_path, unit.interface.short_path]
    output = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(output, "\n".join(words) + "\n")
    return [DefaultInfo(
        files = depset([output]),
        runfiles = ctx.runfiles([output, ctx.executable._transpiler], transitive_files = core.transitive_files),
    )]

transpiler_arguments = rule(
    implementation = _transpiler_arguments_impl,
    doc = "Writes a command, one word a line, that lacks only its `--source`s. Its files are runfiles.",
    attrs = {
        "_core": attr.label(default = "//stdlib:core"),
        "_transpiler": BASE_ATTRS["_transpiler"],
    },
)
