#!/usr/bin/env bash
# Builds the example with BrickTrace as a sub-project, fetched from a git repository of the working tree.
set -euo pipefail
# shellcheck source=tests/package/checks.sh
source "$(dirname "$0")/checks.sh" "$1"

have git || skip "git is not installed"
export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
git init -q -b main --bare upstream.git
git=(git -C "$root" "--git-dir=$scratch/upstream.git" "--work-tree=$root")
"${git[@]}" add CMakeLists.txt LICENSE README.md cmake docs native shaders tests tools
# With a version far ahead of 0.1.
header=native/include/bricktrace/version.h
raised=$(sed -E 's/^(#define BT_VERSION_(MAJOR|MINOR)) .*/\1 77/' "$root/$header" | "${git[@]}" hash-object -w --stdin)
"${git[@]}" update-index --cacheinfo "100644,$raised,$header"
"${git[@]}" commit -q -m "The working tree"

unset CFLAGS CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE
quietly cmake -S "$root/docs/example" -B example -G "$(cached CMAKE_GENERATOR)" \
    "-DBRICKTRACE_GIT=file://$scratch/upstream.git" \
    "-DCMAKE_INCLUDE_PATH=$(cached vulkan_INCLUDE_DIR);$(cached volk_INCLUDE_DIR);$(cached vma_INCLUDE_DIR)" \
    "-DGLSLANG=$(cached GLSLANG)"
cmake --build example --verbose --parallel "$(nproc)" >build.log 2>&1 || fail "$(tail -n 40 build.log)"
fetched=example/_deps/bricktrace-build

# The parent keeps its own flags and settings, and gets none of our tests, programs or install rules.
commands=$(grep -F pillar.c.o build.log)
contains "$commands" -I
same "our flags in the parent's commands" \
    "$(grep -oE ' -(W[a-km-z]|f|O|g|D|std|static|isystem)[^ ]*' <<<"$commands" || true)" ""
same "the build type" "$(build=example cached CMAKE_BUILD_TYPE)" ""
same "what we add to the parent's build" "$(find example -name compile_commands.json -o -name 'CPack*' \
    -o -path "$fetched/tests" -o -path "$fetched/tools" -o -name '*bricktrace_jni*')" ""
quietly cmake --install example --prefix installed
[[ ! -e installed ]] || fail "the parent installs our files"

# Without the readers, their libraries are not so much as looked for.
same "the libraries looked for" "$(grep -E '^(deflate|lz4|zip|jansson|stb|sdl3|cmocka)_' example/CMakeCache.txt || true)" ""
check_needs $fetched/libbricktrace.so

# A parent can ask for our install rules.
quietly cmake example -DBRICKTRACE_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --build example
quietly cmake --install example --prefix installed
check_exports installed/lib/libbricktrace.so "$scratch"/installed/include/bricktrace/*.h
contains "$(cmake -S "$root/tests/package/host" -B host "-DCMAKE_PREFIX_PATH=$scratch/installed" 2>&1 || true)" \
    "BrickTrace_FOUND to FALSE"

# And for the readers, without the programs.
quietly cmake example -DBRICKTRACE_READERS=ON
quietly cmake --build example --parallel "$(nproc)"
check_exports $fetched/libbricktrace.so "$root"/native/include/bricktrace/*.h

# The example of 0.1.0, which asks for that version, builds against the installed one.
contains "$(ls installed/lib)" libbricktrace.so.77.77
quietly cmake -S "$root/tests/released/example" -B released "-DCMAKE_PREFIX_PATH=$scratch/installed"
quietly cmake --build released

# The library that was installed is the one without the readers.
require_device
check_example released/pillar
check_example env LD_PRELOAD="$scratch/installed/lib/libbricktrace.so" example/pillar
