load("@bazel_tools//tools/cpp:unix_cc_toolchain_config.bzl", "cc_toolchain_config")
load("@rules_cc//cc:defs.bzl", "cc_toolchain")

filegroup(
    name = "scripts",
    srcs = [
        "em++",
        "emar",
    ],
)

ARM = "{NINUKI_ARM_COMPILER}/bin/aarch64-conda-linux-gnu-"

TOOLCHAINS = {
    "aarch64": dict(
        archiver = ARM + "ar",
        # The first two keep its numbers the same as on x86-64.
        compile_flags = [
            "-ffp-contract=off",
            "-fsigned-char",
            "-Wno-psabi",
            "-isystem",
            "{NINUKI_ARM_LIBRARIES}/include",
        ],
        compiler = ARM + "g++",
        folders = [
            "{NINUKI_ARM_COMPILER}",
            "{NINUKI_ARM_LIBRARIES}",
        ],
        link_flags = [
            "-L{NINUKI_ARM_LIBRARIES}/lib",
            "-Wl,-rpath-link,{NINUKI_ARM_LIBRARIES}/lib",
            "-pthread",
        ],
    ),
    # It takes only headers from the prefix, and its own C library's come first.
    "wasm32": dict(
        archiver = "emar",
        # With the names of SSE, Eigen uses WebAssembly's vectors too.
        compile_flags = [
            "-msimd128",
            "-msse2",
            "-fwasm-exceptions",
            "-DXXH_INLINE_ALL",
            "-DXXH_VECTOR=0",
            "-D_LIBCPP_ENABLE_EXPERIMENTAL",  # For std::stop_token.
            "-idirafter",
            "{NINUKI_PREFIX}/include",
        ],
        compiler = "em++",
        folders = [
            "{NINUKI_EMSCRIPTEN}",
            "{NINUKI_PREFIX}",
        ],
        link_flags = ["-fwasm-exceptions"],
    ),
}

[
    (
        cc_toolchain_config(
            name = cpu + "_config",
            abi_libc_version = "local",
            abi_version = "local",
            compile_flags = tools["compile_flags"],
            compiler = "gcc",
            cpu = cpu,
            cxx_builtin_include_directories = tools["folders"],
            host_system_name = "local",
            link_flags = tools["link_flags"],
            opt_compile_flags = ["-DNDEBUG"],
            target_libc = "local",
            target_system_name = cpu,
            tool_paths = {name: "/bin/false" for name in [
                "cpp",
                "gcov",
                "ld",
                "llvm-cov",
                "nm",
                "objcopy",
                "objdump",
                "strip",
            ]} | {
                "ar": tools["archiver"],
                "gcc": tools["compiler"],
            },
            toolchain_identifier = cpu,
        ),
        cc_toolchain(
            name = cpu + "_tools",
            all_files = ":scripts",
            ar_files = ":scripts",
            compiler_files = ":scripts",
            dwp_files = ":scripts",
            linker_files = ":scripts",
            objcopy_files = ":scripts",
            strip_files = ":scripts",
            supports_param_files = False,
            toolchain_config = cpu + "_config",
        ),
        toolchain(
            name = cpu,
            target_compatible_with = ["@platforms//cpu:" + cpu],
            toolchain = cpu + "_tools",
            toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
        ),
    )
    for cpu, tools in TOOLCHAINS.items()
]
