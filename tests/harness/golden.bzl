"""Golden tests of the transpiler's IR and diagnostics, and of the pages that it generates."""

load("@rules_shell//shell:sh_binary.bzl", "sh_binary")
load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_library")
load("//rules/private:compile.bzl", "BASE_ATTRS")
load(":diagnostics.bzl", "clj_diagnostics")

def _ir(name, source):
    clj_library(name = name + "_library", srcs = [source], tags = ["manual"], testonly = True)
    native.filegroup(name = name, srcs = [name + "_library"], output_group = "ir", testonly = True)

def _diagnostics(name, source):
    others = native.glob([name + "/**/*.clj"], allow_empty = True)
    clj_diagnostics(name = name, srcs = [source] + others, testonly = True)

def _warnings(name, source):
    clj_diagnostics(name = name, srcs = [source], status = 0, testonly = True)

def _transpiler_stdout_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".stdout")
    ctx.actions.run_shell(
        command = '"${@:2}" > "$1"',
        arguments = [output.path, ctx.executable._transpiler.path] + ctx.attr.arguments,
        inputs = ctx.files.srcs,
        outputs = [output],
        tools = [ctx.executable._transpiler],
        mnemonic = "KilnPage",
    )
    return [DefaultInfo(files = depset([output]))]

transpiler_stdout = rule(
    implementation = _transpiler_stdout_impl,
    doc = "Captures what a command of the transpiler prints.",
    attrs = {
        "arguments": attr.string_list(),
        "srcs": attr.label_list(allow_files = True, doc = "The files that the command reads."),
        "_transpiler": BASE_ATTRS["_transpiler"],
    },
)

def golden_tests(name, pages):
    """Compares the IR of ir/X.clj with ir/X.edn, and the errors of diagnostics/X.clj with its .txt.

    Any files in diagnostics/X/ are further sources of that target.
    The programs in warnings/ are like those in diagnostics/, but must build.

    Args:
      name: The name of the executable that rewrites the golden files.
      pages: Further targets, each with the path of the generated page that it must match.
    """

    # For each target, the path of its golden file, and that file as data.
    goldens = {actual: (page, ["//:" + page]) for actual, page in pages.items()}
    for folder, extension, generate in [
        ("ir", ".edn", _ir),
        ("diagnostics", ".txt", _diagnostics),
        ("warnings", ".txt", _warnings),
    ]:
        for source in native.glob([folder + "/*.clj"], allow_empty = True):
            actual = source.removesuffix(".clj")
            generate(actual, source)
            golden = actual + extension
            data = native.glob([golden], allow_empty = True)  # A new test has none yet.
            goldens[actual] = (native.package_name() + "/" + golden, data)

    refresh_args = []
    for actual, (path, data) in goldens.items():
        args = ["$(rootpath %s)" % actual, path]
        sh_test(
            name = actual + "_test",
            size = "small",
            srcs = ["//tests/harness:golden_test.sh"],
            args = args,
            data = [actual] + data,
        )
        refresh_args += args
    sh_binary(
        name = name,
        srcs = ["//tests/harness:golden_refresh.sh"],
        args = refresh_args,
        data = goldens.keys(),
        testonly = True,
    )
