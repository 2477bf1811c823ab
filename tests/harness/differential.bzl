"""Tests that a generated program prints the same when interpreted and when compiled."""

load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//rules:defs.bzl", "clj_binary", "clj_library")
load(":profiled.bzl", "profiled_programs")

_TRANSPILER = "//rules/private:transpiler"

# As differential.generate names them.
_NAMESPACES = ["main"] + ["part%d" % part for part in range(5)]

def _same_output_test(name, compared, **kwargs):
    sh_test(
        name = name,
        size = "small",
        srcs = ["//tests/harness:same_output_test.sh"],
        args = ["$(rootpath %s)" % target for target in compared],
        data = compared,
        **kwargs
    )

def differential_test(name, plan, sources, support):
    """Declares NAME_test and NAME_profiles_test. The program is in NAME/generated, and the evaluator's output in NAME.out.

    Args:
      name: The start of each target's name.
      plan: The file that tells the generator which functions to write.
      sources: The generator's files, and those of `support`.
      support: The library that generated programs call.
    """
    base = name + "/generated/base.clj"
    helpers = name + "/generated/helpers.clj"
    program = ["%s/generated/%s.clj" % (name, namespace) for namespace in _NAMESPACES]
    interpret = "$(execpath %s) run --root stdlib --root %s" % (_TRANSPILER, native.package_name())
    native.genrule(
        name = name + "_program",
        # The transpiler is no `tool`, since its alias chooses the configuration.
        srcs = sources + [plan, "//stdlib:sources", _TRANSPILER],
        outs = program + [base, helpers, name + ".out"],
        cmd = " && ".join([
            "%s differential.generate $(execpath %s) $(RULEDIR)/%s/generated" % (interpret, plan, name),
            "%s --root $(RULEDIR)/%s generated.main > $(RULEDIR)/%s.out" % (interpret, name, name),
        ]),
    )

    compared = [name + ".out"]
    for variant, passes in [(name + "_with_passes", True), (name + "_without_passes", False)]:
        # Targets of their own make the bodies of these travel through one interface, or two.
        deps = [support]
        for layer, source in [("_base", base), ("_helpers", helpers)]:
            clj_library(name = variant + layer, srcs = [source], passes = passes, deps = deps, testonly = True)
            deps = deps + [variant + layer]
        attributes = {"deps": deps, "main": "generated.main", "passes": passes, "srcs": program}
        clj_binary(name = variant, testonly = True, **attributes)
        compared.append(variant)
        if passes:
            profiled = profiled_programs(variant, attributes, "$(RULEDIR)/" + name, compared[:1])
            _same_output_test(name + "_profiles_test", compared[:1] + profiled, tags = ["manual"])
    _same_output_test(name + "_test", compared)
