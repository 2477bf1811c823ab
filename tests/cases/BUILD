load("//tests/harness:cases.bzl", "case_group", "error_group")

[case_group(name = name) for name in [
    "apps",
    "language",
    "library",
    "limits",
    "optimizer",
    "reported",
    "stdlib",
]]

[case_group(
    name = folder + "_without_passes",
    folder = folder,
    gc_stress = False,
    passes = False,
) for folder in [
    "language",
    "optimizer",
    "reported",
]]

error_group(name = "errors")
