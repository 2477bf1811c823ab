"""The repositories that Kiln needs: one list for WORKSPACE and for Bzlmod."""

load("@bazel_tools//tools/build_defs/repo:http.bzl", "http_archive")
load("//third_party/conda:repository.bzl", "conda_repository")

# third_party/debian_sources names these archives too. Change both together.
def _archive(name, path, strip_prefix, sha256, patches = []):
    http_archive(
        name = "kiln_" + name,
        build_file = Label("//third_party:%s.BUILD" % name),
        patch_args = ["-p1"],
        patches = patches,
        sha256 = sha256,
        strip_prefix = strip_prefix,
        url = "https://github.com/" + path,
    )

# Debian repacks this archive, so --distdir cannot offer it under upstream's checksum.
def _zlib_impl(repository_ctx):
    debian_archives = repository_ctx.getenv("KILN_DEBIAN_ARCHIVES")
    if debian_archives:
        repository_ctx.extract(debian_archives + "/zlib.tar.bz2", stripPrefix = "zlib-1.2.13.dfsg")
    else:
        repository_ctx.download_and_extract(
            url = "https://github.com/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz",
            sha256 = "b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30",
            stripPrefix = "zlib-1.2.13",
        )
    repository_ctx.symlink(Label("//third_party:zlib.BUILD"), "BUILD")

_zlib = repository_rule(implementation = _zlib_impl)

_LINENOISE_FILES = {
    "linenoise.c": "615102d6025f5c0f3ebd36138b6749afc90c0071b107a7f1681074131a436c4a",
    "linenoise.h": "a72d2e39e7dfbb702e44753277d920a50e92cdd8d9eb623210c67cf7b26055b9",
}

# The edition of linenoise that knows UTF-8 is released as two files of Jim Tcl.
def _linenoise_impl(repository_ctx):
    debian_archives = repository_ctx.getenv("KILN_DEBIAN_ARCHIVES")
    folder = "https://raw.githubusercontent.com/msteveb/jimtcl/0.81"
    if debian_archives:
        repository_ctx.extract(debian_archives + "/jimtcl.tar.gz", output = "jim", stripPrefix = "jimtcl-0.81")
        folder = "file://%s" % repository_ctx.path("jim")
    for name, sha256 in _LINENOISE_FILES.items():
        repository_ctx.download(url = folder + "/" + name, output = name, sha256 = sha256)
    repository_ctx.delete("jim")
    repository_ctx.patch(Label("//third_party:linenoise.patch"), strip = 1)
    repository_ctx.symlink(Label("//third_party:linenoise_utf8.h"), "utf8.h")
    repository_ctx.symlink(Label("//third_party:linenoise.BUILD"), "BUILD")

_linenoise = repository_rule(implementation = _linenoise_impl)

def _conda(name, entries):
    conda_repository(
        name = "kiln_" + name,
        build_file = Label("//third_party:%s.BUILD" % name),
        entries = entries,
        lock = Label("//third_party/conda:%s.lock" % name),
    )

# buildifier: disable=unnamed-macro
def kiln_dependencies():
    """Declares Kiln's libraries and tools. Each is fetched only when a build uses it."""
    _archive(
        name = "bdwgc",
        path = "ivmai/bdwgc/releases/download/v8.2.2/gc-8.2.2.tar.gz",
        sha256 = "f30107bcb062e0920a790ffffa56d9512348546859364c23a14be264b38836a0",
        strip_prefix = "gc-8.2.2",
        patches = [Label("//third_party:bdwgc.patch")],
    )
    _archive(
        name = "googletest",
        path = "google/googletest/archive/release-1.12.1.tar.gz",
        sha256 = "81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2",
        strip_prefix = "googletest-release-1.12.1",
    )
    _archive(
        name = "libtommath",
        path = "libtom/libtommath/releases/download/v1.2.0/ltm-1.2.0.tar.xz",
        sha256 = "b7c75eecf680219484055fcedd686064409254ae44bc31a96c5032843c0e18b1",
        strip_prefix = "libtommath-1.2.0",
    )
    _archive(
        name = "pcre2",
        path = "PCRE2Project/pcre2/releases/download/pcre2-10.42/pcre2-10.42.tar.gz",
        sha256 = "c33b418e3b936ee3153de2c61cc638e7e4fe3156022a5c77d0711bcbb9d64f1f",
        strip_prefix = "pcre2-10.42",
        patches = [Label("//third_party:pcre2.patch")],
    )
    _archive(
        name = "utf8proc",
        path = "JuliaStrings/utf8proc/archive/v2.8.0.tar.gz",
        sha256 = "a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc",
        strip_prefix = "utf8proc-2.8.0",
    )
    _linenoise(name = "kiln_linenoise")
    _zlib(name = "kiln_zlib")
    _conda(
        name = "llvm",
        entries = ["aarch64-conda-linux-gnu", "bin", "include", "lib", "x86_64-conda-linux-gnu"],
    )
    _conda(name = "qemu", entries = ["bin"])
    _conda(name = "rapidjson", entries = ["include"])

# buildifier: disable=unnamed-macro
def kiln_register_toolchains():
    """Registers the pinned C++ toolchains. Those registered earlier take precedence."""
    native.register_toolchains(str(Label("//rules/toolchain:all")))
