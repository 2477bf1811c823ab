"""Declares a layer of the runtime."""

load("//rules/private:optimized.bzl", "optimized_cc_library")
load("//rules/toolchain:config.bzl", "BITCODE")

visibility("//runtime/...")

def runtime_library(name, **kwargs):
    """The library of all the C++ in this package. Code outside the runtime depends on //runtime.

    Args:
      name: The name of the package's folder.
      **kwargs: Further attributes of the cc_library. `deps` has exactly the layers whose headers or
        symbols it uses, as //tests/layers checks.
    """
    optimized_cc_library(
        name = name,
        srcs = native.glob(["**/*.cc"]),
        hdrs = native.glob(["**/*.def", "**/*.h"], allow_empty = True),
        copts = ["-O2"],
        features = [BITCODE],
        visibility = ["//runtime:__subpackages__"],
        **kwargs
    )
