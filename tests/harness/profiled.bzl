"""Tests a program when it is built with a profile."""

load("//rules:defs.bzl", "clj_binary")
load(":cases.bzl", "UNSANITIZED", "case_attributes", "output_test")

# Training runs during the build, so the program must be one for this machine.
TRAINABLE = UNSANITIZED + ["@platforms//cpu:x86_64"]

_COMMON = {"tags": ["manual"], "target_compatible_with": TRAINABLE, "testonly": True}

_TRAINING_TOOLS = ["//tests/harness:case_test.sh", "//tests/harness:train.sh"]

# Counting changes the frames of calls, so a training run keeps some heads that these look for.
_DIFFERENT_IN_TRAINING = [
    "tests/cases/faults/head_calls",
    "tests/cases/limits/long_walks",
]

def _files_of(stem):
    return native.glob([stem + extension for extension in [".args", ".heap", ".in", ".out"]], allow_empty = True)

def _train(name, program, stem, files, case = ""):
    option = " --any-output" if stem in _DIFFERENT_IN_TRAINING else ""
    native.genrule(
        name = name + "_training",
        srcs = [program + ".train"] + files,
        outs = [name + ".profiled"],
        cmd = "KILN_CASE=%s $(location //tests/harness:train.sh) $(location %s.train) %s $@" % (case, program, stem) + option,
        tools = _TRAINING_TOOLS,
        **_COMMON
    )
    return name + ".profiled"

def _link_by_profiles(name, attributes):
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
    _train(name, name, stem, files)
    return _link_by_profiles(name, attributes)

def profiled_case(name, tags = []):
    """Trains the case NAME on itself, and returns the names of NAME_profiled_test and NAME_misled_test."""
    programs = profiled_programs(name, case_attributes(name), native.package_name() + "/" + name, _files_of(name))
    return [output_test(program + "_test", program, name, tags = tags) for program in programs]

def profiled_bundle(name, cases):
    """Tests many cases as profiled_case does, but as one program, which takes three links in all.

    Args:
      name: The program's name.
      cases: The cases. It is trained on each, and all weigh the same in its profile.

    Returns:
      The names of the tests.
    """
    attributes = {
        "deps": [library for case in cases for library in case_attributes(case)["deps"]],
        "main": "any-case",
        "srcs": ["//tests/harness:any_case.clj"],
    }
    clj_binary(name = name, **(_COMMON | attributes))
    native.genrule(
        name = name + "_merging",
        srcs = [_train(name + "_on/" + case, name, native.package_name() + "/" + case, _files_of(case), case) for case in cases],
        outs = [name + ".profiled"],
        cmd = "$(location //tests/harness:merge) $(SRCS) > $@",
        tools = ["//tests/harness:merge"],
        **_COMMON
    )
    return [
        output_test("%s_on/%s_test" % (program, case), program, case, env = {"KILN_CASE": case}, tags = ["manual"])
        for program in _link_by_profiles(name, attributes)
        for case in cases
    ]
