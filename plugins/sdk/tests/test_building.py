"""How plugins are built: in an outside project, and from a folder dropped into plugins/."""

import shutil
import subprocess

OUTSIDE_PROJECT = {
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.22)
        project(outside CXX)
        find_package(truce REQUIRED)
        truce_add_plugin(outside plugin.cpp VECTOR_SOURCES search.cpp)
    """,
    # Each function tells which width it was compiled for, or 0 for plain code.
    "shared.hpp": """
        #ifndef TRUCE_VECTOR_BITS
        #define TRUCE_VECTOR_BITS 0
        #endif
        inline int function() { return TRUCE_VECTOR_BITS; }
        struct Object {
          virtual int method() const { return TRUCE_VECTOR_BITS; }
          int constructed = TRUCE_VECTOR_BITS;
        };
        inline int calls = 0;
        inline void report(const truce_host* host, const char* const names[3]) {
          const Object object, *volatile pointer = &object;
          host->report(host, names[0], function());
          host->report(host, names[1], pointer->method());
          host->report(host, names[2], object.constructed);
          host->report(host, "calls", ++calls);
        }
        template <int Bits> void search(const truce_host*);
    """,
    "search.cpp": """
        #include <truce/plugin.h>
        #include "shared.hpp"
        template <> void search<TRUCE_VECTOR_BITS>(const truce_host* host) {
          const char* const names[] = {"vector_function", "vector_method", "vector_constructor"};
          report(host, names);
        }
    """,
    "plugin.cpp": """
        #include <truce/vectors.hpp>
        #include "shared.hpp"
        int32_t solve(const truce_task*, const truce_host* host) {
          const char* const names[] = {"plain_function", "plain_method", "plain_constructor"};
          report(host, names);
          truce::with_widest_vectors(truce::Host(host), [&](auto bits) {
            host->report(host, "bits", bits);
            search<bits>(host);
          });
          const truce_piece board[] = {{0, 0, 0}, {1, 2, 1}};
          host->submit(host, board, 2);
          return 0;
        }
        const truce_option options[] = {truce::kVectorBitsOption, {}};
        const truce_plugin truce_entry = {
            TRUCE_ABI_VERSION, sizeof(truce_plugin), "outside", "", options, nullptr, solve};
    """,
}


def build(source, *options):
    for command in (["-G", "Ninja", "-S", source, "-B", source / "build", *options],
                    ["--build", source / "build", "-j", "1"]):
        done = subprocess.run(["cmake", *command], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    return source / "build"


def test_each_vector_width_runs_its_own_inline_code_and_shares_variables(truce):
    for name, text in OUTSIDE_PROJECT.items():
        truce.write(f"my project/{name}", text)
    plugin = build(truce.folder / "my project", f"-DCMAKE_PREFIX_PATH={truce.build}") / "outside.so"
    for most in (128, 256, 512):
        (trial,) = truce.trials(plugin, "--n", 16, "--option", f"vector_bits={most}")
        bits = trial["reported"]["bits"]
        assert 128 <= bits <= most
        assert trial["reported"] == {
            "bits": bits, "calls": 2,
            "plain_function": 0, "plain_method": 0, "plain_constructor": 0,
            "vector_function": bits, "vector_method": bits, "vector_constructor": bits}


def test_a_folder_dropped_into_plugins_is_built_and_goes_with_its_folder(truce):
    plugins = truce.folder / "plugins"
    shutil.copytree(truce.root / "plugins/sdk", plugins / "sdk")
    shutil.copy(truce.root / "plugins/CMakeLists.txt", plugins)
    truce.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(truce C)\n"
                "set(TRUCE_LIB_DIR lib/truce)\nadd_subdirectory(plugins)\n")
    for folder in ("mine", "peaceable/yours"):
        truce.write(f"plugins/{folder}/solver.c",
                    (truce.root / "harness/cli/starters/starter_c.c").read_text())
    built = build(truce.folder) / "lib/truce/plugins"
    assert {path.name for path in built.iterdir()} == {"mine.so", "yours.so"}
    assert truce.trials(built / "mine.so", "--n", 16, "--budget", "10ms")[0]["status"] == "ok"

    shutil.rmtree(plugins / "mine")
    build(truce.folder)
    assert [path.name for path in built.iterdir()] == ["yours.so"]
