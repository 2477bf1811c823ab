# What tools/release adds to the source: built/ has the tools, and the libraries for each CPU.
# repositories/ has the toolchain and the sources of third-party libraries.

load(":contents.bzl", "release_contents")

exports_files(glob(
    [
        "built/**",
        "repositories/*",
    ],
    allow_empty = True,
))

# A library that is neither here nor below one that is builds from source in users' workspaces.
release_contents(
    name = "contents",
    libraries = [
        "//repl",
        "//runtime/debug",
        "//runtime/training",
        "//stdlib:repl",
        "//stdlib:test_runner",
        "//stdlib/async",
        "//third_party:sqlite",
        "//third_party:zlib",
    ],
    tags = ["manual"],
    tools = [
        "//rules/private:transpiler",
        "//tools/build_files",
        "//tools/lcov_merger",
        "//transpiler:binder",
        "//transpiler/whole_program",
    ],
)
