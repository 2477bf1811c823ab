"""Golden tests of the transpiler's IR and diagnostics."""

load("//rules:defs.bzl", "clj_library")
load(":diagnostics.bzl", "clj_diagnostics")

def _ir(name, source):
    clj_library(name = name + "_library", srcs = [source], tags = ["manual"], testonly = True)
    native.filegroup(name = name, srcs = [name + "_library"], output_group = "ir", testonly = True)

def _diagnostics(name, source):
    clj_diagnostics(name = name, srcs = [source], testonly = True)

def golden_tests(name):
    """Compares the IR of ir/X.clj with ir/X.edn, and the errors of diagnostics/X.clj with its .txt.

    Args:
      name: The name of the executable that rewrites the golden files.
    """
    actuals = []
    refresh_args = []
    for folder, extension, generate in [("ir", ".edn", _ir), ("diagnostics", ".txt", _diagnostics)]:
        for source in native.glob([folder + "/*.clj"], allow_empty = True):
            actual = source.removesuffix(".clj")
            golden = actual + extension
            generate(actual, source)
            args = ["$(rootpath %s)" % actual, native.package_name() + "/" + golden]
            native.sh_test(
                name = actual + "_test",
                size = "small",
                srcs = ["//tests/harness:golden_test.sh"],
                args = args,
                data = [actual] + native.glob([golden], allow_empty = True),  # A new test has none yet.
            )
            actuals.append(actual)
            refresh_args += args
    native.sh_binary(
        name = name,
        srcs = ["//tests/harness:golden_refresh.sh"],
        args = refresh_args,
        data = actuals,
        testonly = True,
    )
