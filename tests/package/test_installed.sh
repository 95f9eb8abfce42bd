#!/usr/bin/env bash
# Installs the build, moves the result, and uses it through CMake and pkg-config, from C and C++.
set -euo pipefail
# shellcheck source=tests/package/checks.sh
source "$(dirname "$0")/checks.sh" "$1"

have pkg-config || skip "pkg-config is not installed"
quietly cmake --install "$build" --prefix "$scratch/first"
prefix=$scratch/moved
mv first "$prefix"
lib=$prefix/$(cached CMAKE_INSTALL_LIBDIR)
version=$(cached CMAKE_PROJECT_VERSION)
write_save

for program in bricktrace bricktrace-rtbench; do
    contains "$("$prefix/bin/$program" --version)" "$version"
    check_no_search_path "$prefix/bin/$program"
done
check_info "$prefix/bin/bricktrace"
check_licenses "$prefix" volk vma vulkan-headers stb lz4 libzip minecraft-data
check_no_search_path "$lib/libbricktrace.so"
check_exports "$lib/libbricktrace.so" "$prefix"/include/bricktrace/*.h

same "the version of the headers" \
    "$(cc -E -P -I"$prefix/include" -include bricktrace/result.h - <<<BT_VERSION_STRING | tail -n 1 | tr -d '" ')" "$version"
same "the headers" "$(ls "$prefix/include/bricktrace")" "$(ls "$root/native/include/bricktrace")"
for header in "$prefix"/include/bricktrace/*.h; do
    printf '#include <bricktrace/%s>\nextern int version[BT_VERSION];\n' "${header##*/}" >alone.h
    options=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$prefix/include" -isystem "$(cached vulkan_INCLUDE_DIR)")
    quietly cc -x c -std=c11 "${options[@]}" alone.h
    quietly c++ -x c++ -std=c++11 "${options[@]}" alone.h
done

quietly cmake -S "$root/tests/package/host" -B host "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build host
same "the host's report" "$(host/host save.zip)" "minecraft:red_concrete 1024 baked"
contains "$(cmake host -DWANTED=999 2>&1 || true)" "compatible with requested version"

quietly cmake -S "$prefix/share/doc/bricktrace/docs/example" -B example "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build example

# That of 0.1.0 asks for a version that is no longer ours.
quietly cmake -S "$root/tests/released/example" -B released "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build released

export PKG_CONFIG_PATH=$lib/pkgconfig
same "pkg-config's version" "$(pkg-config --modversion bricktrace)" "$version"
read -ra flags < <(pkg-config --cflags --libs bricktrace)
quietly cc "$root/docs/example/pillar.c" "${flags[@]}" -o pillar

require_device
check_example example/pillar
check_example released/pillar
quietly env HOME="$scratch" example/postcard save.zip 8
check_red postcard.ppm 320 180
check_example env LD_LIBRARY_PATH="$lib" ./pillar
