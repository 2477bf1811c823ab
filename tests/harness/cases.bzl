"""Macros that turn a folder of programs into tests. tests/cases/README.md gives the layout."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_library")
load(":diagnostics.bzl", "clj_diagnostics")

# The `target_compatible_with` of a test of a program's size or heap. A sanitizer enlarges both, and
# its red zones on the stack keep the heads of lazy seqs.
UNSANITIZED = select({
    "//rules/private:sanitized": ["//tests/harness:never"],
    "//conditions:default": [],
})

# The few cases that use a library.
_DEPS = {
    "ecosystem/async_settings": [":core_async_lib"],
    "ecosystem/channel_operations": [":core_async_lib"],
    "ecosystem/core_async": [":core_async_lib"],
    "ecosystem/go_forms": [":core_async_lib"],
    "ecosystem/logging": ["//tests/libraries:tools_logging_lib"],
    "ecosystem/parked_blocks": [":core_async_lib"],
    "jdk/service": ["//stdlib:sqlite", "//tests/libraries:data_json_lib"],
}

def _stems(group, extension):
    return [path.removesuffix(extension) for path in native.glob([group + "/*" + extension])]

def _sources(stem):
    return [stem + ".clj"] + native.glob([stem + "/**/*.clj", stem + "/**/*.cljc"], allow_empty = True)

def case_attributes(stem, program = None):
    """Returns the `deps` and `main` of a case's program, which by default is named after the case."""
    return {"deps": [(program or stem) + "_lib"], "main": stem.replace("/", ".").replace("_", "-")}

def _script_test(name, script, subject, stem, extensions, **kwargs):
    sh_test(
        name = name,
        srcs = [script],
        args = ["$(rootpath %s)" % subject, native.package_name() + "/" + stem],
        data = [subject] + native.glob([stem + extension for extension in extensions], allow_empty = True),
        **kwargs
    )
    return name

def output_test(name, program, stem, **kwargs):
    """Tests that a program prints STEM.out, given STEM.in, STEM.args and STEM.heap if they exist.

    Args:
      name: The test's name.
      program: The executable to run.
      stem: The path of the case's files in this package, without an extension.
      **kwargs: Further attributes of the test.

    Returns:
      The test's name.
    """
    return _script_test(name, "//tests/harness:case_test.sh", program, stem, [".args", ".heap", ".in", ".out"], **kwargs)

def case_group(name, folder = None, passes = True, gc_stress = True, tags = []):
    """Builds each case in a folder as NAME/CASE, and tests its output.

    Args:
      name: The name of the suite that holds the tests.
      folder: The folder of cases, by default `name`.
      passes: Whether the optimisation passes run on the cases.
      gc_stress: Whether each case also runs with the collector running very often.
      tags: Tags for all the targets.
    """
    folder = folder or name
    tests = []
    for stem in _stems(folder, ".out"):
        program = name + stem.removeprefix(folder)
        built = {"passes": passes, "tags": tags, "testonly": True}

        # A library, so that the programs that are linked with a profile can share its code.
        clj_library(name = program + "_lib", srcs = _sources(stem), deps = _DEPS.get(stem, []), **built)
        clj_binary(name = program, **(built | case_attributes(stem, program)))
        is_capped = native.glob([stem + ".heap"], allow_empty = True)
        common = {"program": program, "stem": stem, "target_compatible_with": UNSANITIZED if is_capped else []}
        tests.append(output_test(program + "_test", tags = tags, **common))
        if gc_stress:
            stress = {"KILN_GC_STRESS": "1"}
            tests.append(output_test(program + "_gc_stress_test", env = stress, tags = tags + ["gc_stress"], **common))

    # An empty suite would stand for every test in the package.
    if tests:
        native.test_suite(name = name, tests = tests, tags = tags)

def error_group(name):
    """Tests that the transpiler refuses each program in the folder `name`, as its .err file says.

    Args:
      name: The folder of cases, and the name of the suite that holds the tests.
    """
    tests = []
    for stem in _stems(name, ".err"):
        clj_diagnostics(name = stem, srcs = _sources(stem), testonly = True)
        tests.append(_script_test(stem + "_test", "//tests/harness:error_test.sh", stem, stem, [".err"], size = "small"))
    native.test_suite(name = name, tests = tests)
