"""Captures what the transpiler says about a faulty program."""

load("//rules/private:compile.bzl", "BASE_ATTRS", "STDLIB_ATTRS", "clj_dependencies")
load("//rules/private:transpile.bzl", "transpile_command")

_EXPECT_REFUSAL = """
diagnostics=$1
shift
status=0
"$@" 2> "$diagnostics" || status=$?
if [[ $status != 1 ]]; then
  cat "$diagnostics" >&2
  echo "The transpiler should refuse this program with status 1, but exited with $status." >&2
  exit 1
fi
"""

def _clj_diagnostics_impl(ctx):
    diagnostics = ctx.actions.declare_file(ctx.label.name + ".stderr")
    stems = ["%s.%d" % (diagnostics.path, index) for index in range(len(ctx.files.srcs))]
    command = transpile_command(ctx, clj_dependencies(ctx), stems)
    ctx.actions.run_shell(
        command = _EXPECT_REFUSAL,
        arguments = [diagnostics.path, ctx.executable._transpiler.path] + command.arguments,
        inputs = command.inputs,
        outputs = [diagnostics],
        tools = [ctx.executable._transpiler],
        mnemonic = "CljDiagnostics",
    )
    return [DefaultInfo(files = depset([diagnostics]))]

clj_diagnostics = rule(
    implementation = _clj_diagnostics_impl,
    doc = "Transpiles `srcs` as a clj_library would. That must fail, and the output is its stderr.",
    attrs = BASE_ATTRS | STDLIB_ATTRS,
)
