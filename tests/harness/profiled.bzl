"""Tests a program when it is built with a profile."""

load("//rules:defs.bzl", "clj_binary")
load(":cases.bzl", "UNSANITIZED", "case_attributes", "output_test")

# Training runs during the build, so the program must be one for this machine.
TRAINABLE = UNSANITIZED + ["@platforms//cpu:x86_64"]

_COMMON = {"tags": ["manual"], "target_compatible_with": TRAINABLE, "testonly": True}

def profiled_programs(program, attributes, stem, files):
    """Declares PROGRAM_profiled, and PROGRAM_misled, whose profile has its counts and targets scrambled.

    Args:
      program: The name of a clj_binary.
      attributes: Its `srcs`, `main` and `deps`.
      stem: The path of `files` without an extension. The training run must pass as a case does.
      files: The case's .out file, and any others.

    Returns:
      The names of the two programs.
    """
    native.genrule(
        name = program + "_training",
        srcs = [program + ".train"] + files,
        outs = [program + ".profiled"],
        cmd = "$(location //tests/harness:train.sh) $(location %s.train) %s $@" % (program, stem),
        tools = ["//tests/harness:case_test.sh", "//tests/harness:train.sh"],
        **_COMMON
    )
    native.genrule(
        name = program + "_scrambling",
        srcs = [program + ".profiled", "//tests/harness:scramble"],
        outs = [program + ".misled"],
        cmd = "$(location //tests/harness:scramble) < $(location %s.profiled) > $@" % program,
        **_COMMON
    )
    kinds = ["profiled", "misled"]
    for kind in kinds:
        clj_binary(name = program + "_" + kind, profile = program + "." + kind, **(_COMMON | attributes))
    return [program + "_" + kind for kind in kinds]

def profiled_case(stem, tags = []):
    """Trains the case STEM on itself, and returns the names of STEM_profiled_test and STEM_misled_test."""
    files = native.glob([stem + extension for extension in [".args", ".heap", ".in", ".out"]], allow_empty = True)
    programs = profiled_programs(stem, case_attributes(stem), native.package_name() + "/" + stem, files)
    return [output_test(program + "_test", program, stem, tags = tags) for program in programs]
