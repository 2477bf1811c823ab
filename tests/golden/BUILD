load("//tests/harness:golden.bzl", "golden_tests")

# After an intended change, run `./bazelw run //tests/golden:refresh` and review the diff.
golden_tests(name = "refresh")
