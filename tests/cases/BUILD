load("//tests/harness:cases.bzl", "case_group", "error_group")

case_group(name = "language")

case_group(
    name = "language_without_passes",
    folder = "language",
    gc_stress = False,
    passes = False,
)

case_group(name = "library")

error_group(name = "errors")

# These groups need features that Kiln does not have yet, so they run only when named.
[case_group(
    name = name,
    tags = ["manual"],
) for name in [
    "apps",
    "limits",
    "optimizer",
    "reported",
    "stdlib",
]]
