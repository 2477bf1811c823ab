"""Runs a case when it is built with a profile."""

load("//rules:defs.bzl", "clj_binary")
load(":cases.bzl", "UNSANITIZED", "case_attributes", "output_test")

# Training runs during the build, so the program must be one for this machine.
TRAINABLE = UNSANITIZED + ["@platforms//cpu:x86_64"]

def profiled_case(stem, tags = []):
    """Trains the case STEM on itself, and declares STEM_profiled_test and STEM_misled_test.

    The second has the same profile with its counts and targets scrambled.

    Args:
      stem: The name of the case's clj_binary, and the path of its files without an extension.
      tags: Tags for the tests.

    Returns:
      The names of the two tests.
    """
    common = {"target_compatible_with": TRAINABLE, "testonly": True}
    native.genrule(
        name = stem + "_training",
        srcs = [stem + ".train"] + native.glob([stem + end for end in [".args", ".heap", ".in", ".out"]], allow_empty = True),
        outs = [stem + ".profiled"],
        cmd = "$(location //tests/harness:train.sh) $(location %s.train) %s/%s $@" % (stem, native.package_name(), stem),
        tags = ["manual"],
        tools = ["//tests/harness:case_test.sh", "//tests/harness:train.sh"],
        **common
    )
    native.genrule(
        name = stem + "_scrambling",
        srcs = [stem + ".profiled", "//tests/harness:scramble"],
        outs = [stem + ".misled"],
        cmd = "$(location //tests/harness:scramble) < $(location %s.profiled) > $@" % stem,
        tags = ["manual"],
        **common
    )
    tests = []
    for kind in ["profiled", "misled"]:
        program = "%s_%s" % (stem, kind)
        clj_binary(name = program, profile = "%s.%s" % (stem, kind), tags = ["manual"], **(common | case_attributes(stem)))
        tests.append(output_test(program + "_test", program, stem, tags = tags))
    return tests
