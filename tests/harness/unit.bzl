"""One GoogleTest binary for each folder of unit tests."""

load("@rules_cc//cc:defs.bzl", "cc_test")
load("//rules/private:flags.bzl", "COPTS")

def unit_tests(name, deps, data):
    """Declares the test AREA_test for each folder AREA that holds *_test.cc files.

    Args:
      name: The name of the suite that holds the tests.
      deps: The libraries that every test links.
      data: The files that every test may read.
    """
    folders = sorted({path.partition("/")[0]: None for path in native.glob(["*/**/*_test.cc"])})
    for folder in folders:
        cc_test(
            name = folder + "_test",
            srcs = native.glob([folder + "/**/*.cc", folder + "/**/*.h"], allow_empty = True),
            copts = COPTS,
            data = data,
            linkstatic = True,
            deps = deps,
        )
    native.test_suite(name = name, tests = [folder + "_test" for folder in folders])
