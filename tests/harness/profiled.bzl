"""Tests a program when it is built with a profile."""

load("//rules:defs.bzl", "clj_binary")
load(":cases.bzl", "UNSANITIZED", "case_attributes", "output_test")

# Training runs during the build, so the program must be one for this machine.
TRAINABLE = UNSANITIZED + ["@platforms//cpu:x86_64"]

_COMMON = {"tags": ["manual"], "target_compatible_with": TRAINABLE, "testonly": True}

def profiled_programs(name, attributes, stem, files):
    """Declares NAME_profiled, and NAME_misled, whose profile has its counts and targets scrambled.

    Args:
      name: The name of a clj_binary.
      attributes: Its `srcs`, `main` and `deps`.
      stem: The path of `files` without an extension. The training run must pass as a case does.
      files: The case's .out file, and any others.

    Returns:
      The names of the two programs.
    """
    native.genrule(
        name = name + "_training",
        srcs = [name + ".train"] + files,
        outs = [name + ".profiled"],
        cmd = "$(location //tests/harness:train.sh) $(location %s.train) %s $@" % (name, stem),
        tools = ["//tests/harness:case_test.sh", "//tests/harness:train.sh"],
        **_COMMON
    )
    native.genrule(
        name = name + "_scrambling",
        srcs = [name + ".profiled", "//tests/harness:scramble"],
        outs = [name + ".misled"],
        cmd = "$(location //tests/harness:scramble) < $(location %s.profiled) > $@" % name,
        **_COMMON
    )
    kinds = ["profiled", "misled"]
    for kind in kinds:
        clj_binary(name = name + "_" + kind, profile = name + "." + kind, **(_COMMON | attributes))
    return [name + "_" + kind for kind in kinds]

def profiled_case(name, tags = []):
    """Trains the case NAME on itself, and returns the names of NAME_profiled_test and NAME_misled_test."""
    files = native.glob([name + extension for extension in [".args", ".heap", ".in", ".out"]], allow_empty = True)
    programs = profiled_programs(name, case_attributes(name), native.package_name() + "/" + name, files)
    return [output_test(program + "_test", program, name, tags = tags) for program in programs]
