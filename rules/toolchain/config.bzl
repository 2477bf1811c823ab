"""clang + lld for one Linux target. Every path is relative to the execution root."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "env_entry", "env_set", "feature", "flag_group", "flag_set", "tool_path", "with_feature_set")
load("@rules_cc//cc:defs.bzl", "CcToolchainConfigInfo", "cc_common")

# The targets. The toolchain's own libraries need as much as each `architecture`, and on x86_64 hash
# tries gain a popcount instruction from it.
CPUS = {
    "aarch64": struct(architecture = "armv8-a", platform = "linux_arm64"),
    "x86_64": struct(architecture = "x86-64-v2", platform = "linux_x86_64"),
}

# Where the toolchain and Kiln's tools run.
EXEC_CPU = "x86_64"
EXEC_CONSTRAINTS = [str(Label("@platforms//" + name)) for name in ["os:linux", "cpu:" + EXEC_CPU]]

SANITIZERS = {"asan": "address", "ubsan": "undefined"}

_CXX = [ACTION_NAMES.cpp_compile, ACTION_NAMES.linkstamp_compile]
_COMPILE = _CXX + [ACTION_NAMES.c_compile, ACTION_NAMES.assemble, ACTION_NAMES.preprocess_assemble]
_EXE = [ACTION_NAMES.cpp_link_executable]
_LINK = _EXE + [ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]

# libstdc++.a refers to these weakly; unless forced in, a static binary crashes on the call.
WEAK_SYMBOL_LINKOPTS = ["-Wl,-u,__pthread_key_create"] + ["-Wl,-u,pthread_" + name for name in (
    "cond_broadcast cond_destroy cond_signal cond_wait create detach getspecific join key_create key_delete " +
    "mutex_lock mutex_unlock once rwlock_rdlock rwlock_unlock rwlock_wrlock setspecific"
).split(" ")]

# The feature that puts LLVM's bitcode in an object file, beside the code. Only a link with a profile reads it.
BITCODE = "kiln_bitcode"

# Clang spends a sixth of its time in glibc's malloc. With these it keeps what it frees for reuse, and takes
# memory from the system in a few large pieces, of huge pages. A glibc that lacks one ignores it.
_MALLOC_TUNABLES = ":".join(["glibc.malloc." + setting for setting in [
    "tcache_count=65535",
    "hugetlb=1",
    "top_pad=%d" % (64 << 20),
    "mmap_threshold=%d" % (32 << 20),
]])

# A precompiled header names its sources by absolute paths, and these hold in any sandbox.
WORKING_FOLDER = "/proc/self/cwd"

_IDENTIFIER = "kiln-pinned-"

def is_pinned(cc_toolchain):
    return cc_toolchain.toolchain_id.startswith(_IDENTIFIER)

def _feature(name, sets, enabled = False, unless = []):
    conditions = [with_feature_set(not_features = unless)] if unless else []
    return feature(name = name, enabled = enabled, flag_sets = [
        flag_set(actions = actions, flag_groups = [flag_group(flags = flags)], with_features = conditions)
        for actions, flags in sets
    ])

def _sanitizer(name, checks):
    return _feature(name, [
        (_COMPILE + _LINK, ["-fsanitize=" + checks]),
        (_COMPILE, ["-fno-sanitize-recover=all", "-fno-sanitize-ignorelist", "-gline-tables-only"]),
        # A sanitizer wraps the C library's functions, which it finds with the dynamic loader.
        (_EXE, ["-no-pie", "-static-libgcc", "-static-libstdc++"]),
    ])

def _toolchain_config_impl(ctx):
    root = ctx.label.workspace_root
    triple = ctx.attr.cpu + "-conda-linux-gnu"
    sysroot = "%s/%s/sysroot" % (root, triple)
    gcc = "%s/lib/gcc/%s/14.3.0" % (root, triple)
    resource_dir = root + "/lib/clang/19"
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = _IDENTIFIER + ctx.attr.cpu,
        target_system_name = triple,
        target_cpu = ctx.attr.cpu,
        target_libc = "glibc",
        compiler = "clang",
        builtin_sysroot = sysroot,
        cxx_builtin_include_directories = [gcc + "/include", resource_dir, sysroot + "/usr/include", WORKING_FOLDER],
        tool_paths = [tool_path(name = name, path = "bin/" + tool) for name, tool in {
            "ar": "llvm-ar",
            "cpp": "clang",
            "gcc": "clang",
            "ld": "ld.lld",
            "nm": "llvm-nm",
            "objcopy": "llvm-objcopy",
            "objdump": "llvm-objdump",
            "strip": "llvm-strip",
        }.items()],
        features = [
            _feature("kiln_base", enabled = True, sets = [
                (_COMPILE + _LINK, [
                    "--target=" + triple,
                    "--no-default-config",  # The package's own names an absolute sysroot.
                    "-no-canonical-prefixes",
                    "--gcc-install-dir=" + gcc,
                    "-resource-dir=" + resource_dir,
                ]),
                (_COMPILE, ["-ffunction-sections", "-fdata-sections", "-ffile-compilation-dir=.", "-Werror=date-time"]),
                # Lets the linker drop a function's exception table with it, which old GNU linkers cannot.
                (_COMPILE, ["-fbinutils-version=none"]),
                (_COMPILE, ["-march=" + CPUS[ctx.attr.cpu].architecture]),
                (_CXX, ["-std=c++20"]),
                (_LINK, ["--driver-mode=g++", "-fuse-ld=lld", "-pthread", "-Wl,--gc-sections", "-Wl,--build-id=fast"]),
            ]),
            _feature("kiln_static", enabled = True, unless = SANITIZERS.keys(), sets = [
                (_EXE, ["-static"] + WEAK_SYMBOL_LINKOPTS),
            ]),
            _feature(BITCODE, unless = SANITIZERS.keys(), sets = [
                (_COMPILE, ["-flto=thin", "-funified-lto", "-ffat-lto-objects"]),
                (_COMPILE, ["-fno-split-lto-unit"]),  # Or Clang 19 leaves vtables out of the code.
            ]),
            feature(name = "kiln_malloc", enabled = True, env_sets = [
                env_set(actions = _COMPILE, env_entries = [env_entry("GLIBC_TUNABLES", _MALLOC_TUNABLES)]),
            ]),
            feature(name = "supports_start_end_lib", enabled = True),
            feature(name = "gcc_quoting_for_param_files", enabled = True),  # For paths with spaces.
            # There is no profile runtime. Declaring this keeps Bazel from adding flags that need one.
            feature(name = "coverage"),
            _feature("opt", [(_COMPILE, ["-O2", "-DNDEBUG"])]),
            _feature("dbg", [(_COMPILE, ["-g"])]),
        ] + [_sanitizer(name, checks) for name, checks in SANITIZERS.items()],
    )

toolchain_config = rule(
    implementation = _toolchain_config_impl,
    attrs = {"cpu": attr.string(mandatory = True)},
    provides = [CcToolchainConfigInfo],
)
