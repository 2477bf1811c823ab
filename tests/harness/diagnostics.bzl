"""Captures what the transpiler says about a faulty or a doubtful program."""

load("//rules/private:clj_import.bzl", "IMPORT_ATTRS", "unpack_jars")
load("//rules/private:compile.bzl", "BASE_ATTRS", "PUBLIC_RULE", "STDLIB_ATTRS", "clj_dependencies")
load("//rules/private:transpile.bzl", "import_command", "link_command", "transpile", "transpile_command")

_EXPECT_STATUS = """
diagnostics=$1
expected=$2
shift 2
status=0
"$@" 2> "$diagnostics" || status=$?
if [[ $status != "$expected" ]]; then
  cat "$diagnostics" >&2
  echo "The transpiler should exit with status $expected, but exited with $status." >&2
  exit 1
fi
"""

def _faulty_command(ctx, scratch_path):
    deps = clj_dependencies(ctx, is_open = False)
    if hasattr(ctx.attr, "jars"):
        return import_command(ctx, deps, unpack_jars(ctx), [scratch_path, scratch_path])
    if ctx.attr.main:
        return link_command(ctx, transpile(ctx, ctx.label.name, deps, flags = []), ctx.attr.main, scratch_path)
    stems = ["%s.%d" % (scratch_path, i) for i in range(len(ctx.files.srcs))]
    return transpile_command(ctx, deps, stems, ctx.attr.flags)

def _clj_diagnostics_impl(ctx):
    diagnostics = ctx.actions.declare_file(ctx.label.name + ".stderr")
    command = _faulty_command(ctx, diagnostics.path + ".scratch")
    ctx.actions.run_shell(
        command = _EXPECT_STATUS,
        arguments = [diagnostics.path, str(ctx.attr.status), ctx.executable._transpiler.path] + command.arguments,
        inputs = command.inputs,
        outputs = [diagnostics],
        tools = [ctx.executable._transpiler],
        mnemonic = "CljDiagnostics",
    )
    return [DefaultInfo(files = depset([diagnostics]))]

_STATUS_ATTRS = {"status": attr.int(default = 1, doc = "The exit status: 1 for an error, 0 for warnings.")}

clj_diagnostics = rule(
    implementation = _clj_diagnostics_impl,
    doc = "Transpiles `srcs` as a clj_library would. The output is its stderr.",
    attrs = BASE_ATTRS | STDLIB_ATTRS | _STATUS_ATTRS | {
        "flags": attr.string_list(doc = "Further flags for the transpiler."),
        "main": attr.string(doc = "If set, it is the linking of this program that must fail."),
    },
    **PUBLIC_RULE
)

clj_import_diagnostics = rule(
    implementation = _clj_diagnostics_impl,
    doc = "Transpiles `namespaces` as a clj_import would. The output is its stderr.",
    attrs = IMPORT_ATTRS | _STATUS_ATTRS,
    **PUBLIC_RULE
)
