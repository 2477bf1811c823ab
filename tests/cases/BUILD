load("//tests/harness:cases.bzl", "case_group", "error_group")

# In megabytes.
HEAP_LIMITS = {
    "limits/exhaustion": 128,
    "limits/head_retention": 64,
    "limits/long_walks": 32,
    "reported/head_retention": 64,
}

[case_group(
    name = name,
    heap_limits = HEAP_LIMITS,
) for name in [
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
    heap_limits = HEAP_LIMITS,
    passes = False,
) for folder in [
    "language",
    "optimizer",
    "reported",
]]

error_group(name = "errors")
