"""Declares one folder of the transpiler as a library."""

load("//rules/private:optimized.bzl", "optimized_cc_library")
load("//rules/toolchain:config.bzl", "BITCODE")

visibility("//transpiler/...")

# The transpiler is on the path of every cold build, and -O1 compiles it sooner than -O2.
OPTIMIZATION = ["-O1"]

def layer(name, deps, users, exclude = [], optimization = OPTIMIZATION):
    """A library of the C++ files in the current folder.

    Args:
      name: The folder's name.
      deps: The libraries whose headers or symbols it uses.
      users: The packages that may depend on it, besides the unit tests.
      exclude: The files that belong to another target.
      optimization: The C++ compiler's options for optimisation.
    """
    optimized_cc_library(
        name = name,
        srcs = native.glob(["*.cc"], exclude = exclude),
        hdrs = native.glob(["*.h", "*.def"], exclude = exclude, allow_empty = True),
        copts = optimization,
        features = [BITCODE],  # Or a link with a profile must keep all that `eval` can reach.
        visibility = [user + ":__pkg__" for user in users] + ["//tests/unit:__pkg__"],
        deps = deps,
    )
