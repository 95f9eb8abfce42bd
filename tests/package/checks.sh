# shellcheck shell=bash
# Sourced by the package tests and scripts/windows, with the build folder as its argument.
# It moves into a scratch folder outside the checkout, which is removed at exit.

# shellcheck source=scripts/toolchain.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/toolchain.sh"
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
# So that no program follows, or writes into, the user's own cache.
export BRICKTRACE_TOOLCHAIN=$toolchain XDG_CACHE_HOME=$scratch/cache

fail() {
    printf 'Failed: %s\n' "$*" >&2
    exit 1
}

skip() {
    printf 'Skipped: %s\n' "$*"
    exit 77
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || fail "$*"$'\n'"$log"
}

# same WHAT ACTUAL EXPECTED
same() {
    [[ $2 == "$3" ]] || fail "$1:"$'\n'"$(diff <(echo "$3") <(echo "$2"))"
}

# contains TEXT WORDS
contains() {
    [[ $1 == *"$2"* ]] || fail "no \"$2\" in:"$'\n'"$1"
}

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

require_device() {
    "$build/bin/bricktrace" devices >/dev/null || skip "the rest needs a Vulkan device"
}

write_save() {
    quietly "$build/tests/bin/package_write_save"
}

# check_red PPM WIDTH HEIGHT: the middle of the picture is red.
check_red() {
    local red green blue
    read -r red green blue < <(od -An -tu1 -N3 -j$(($(wc -c <"$1") - 3 * ($2 * ($3 / 2) - $2 / 2))) "$1")
    ((red > 40 && red > 2 * green && red > 2 * blue)) || fail "the middle of $1 is $red $green $blue, not red"
}

# check_example COMMAND...
check_example() {
    rm -f pillar.ppm
    quietly "$@"
    check_red pillar.ppm 320 180
}

# check_info COMMAND...: it is a bricktrace that reads both forms of the save.
check_info() {
    local save report
    for save in save save.zip; do
        report=$("$@" info $save --json --block 8 3 8 | tr -d ' \r\n')
        contains "$report" '"non_air_blocks":1024'
        contains "$report" '"blocks":["minecraft:red_concrete"]'
    done
}

# check_render COMMAND...: it is a bricktrace that renders the save.
check_render() {
    quietly "$@" render save.zip --pos 8 12 8 --facing 0 80 --size 32x32 --preset low --spp 1 --backend compute \
        --minecraft none -o save.ppm
    check_red save.ppm 32 32
}

# public_functions HEADER...: as the compiler sees them, and not as cmake/Library.cmake does.
public_functions() {
    printf '#include "%s"\n' "$@" |
        gcc -x c -fsyntax-only -aux-info functions.txt -I"$(dirname "$1")/.." -I"$(cached vulkan_INCLUDE_DIR)" -
    sed -nE 's/^.*\*\/ extern [^(]*[ *](bt_[a-z0-9_]+) \(.*/\1/p' functions.txt | sort
}

# check_exports LIBRARY HEADER...
check_exports() {
    local exports
    exports=$(nm -D --defined-only --format=just-symbols "$1" | sort)
    contains "$exports" bt_device_adopt
    same "the exports of $1" "$exports" "$(public_functions "${@:2}")"
}

# check_needs FILE [NAME...]: it links nothing but the C library and these.
check_needs() {
    local needs
    needs=$(objdump -p "$1" | awk '$1 == "NEEDED" && $2 !~ /^(lib(c|m|dl|pthread)\.so|ld-linux)/ { print $2 }')
    same "what $1 links" "$needs" "$(printf '%s\n' "${@:2}")"
}

check_no_search_path() {
    same "the search path of $1" "$(objdump -p "$1" | awk '$1 ~ /^(RPATH|RUNPATH)$/ && $2 !~ /^\$ORIGIN[\/.]*$/')" ""
}

# check_licenses PREFIX NAME...
check_licenses() {
    local folder=$1/share/doc/bricktrace name
    cmp "$root/LICENSE" "$folder/LICENSE"
    for name in "${@:2}"; do
        grep -qi copyright "$folder/licenses/$name.txt" || fail "the licence of $name is missing"
    done
}

# check_package PREFIX [LICENSE...]: what holds for both packages.
check_package() {
    check_licenses "$@" volk vma vulkan-headers gcc-runtime stb libdeflate lz4 libzip zlib jansson sdl3 minecraft-data \
        libpng libwebp openexr imgui
    same "the files that name a folder of this machine" "$(grep -rlF -e "$root/" -e "$toolchain/" "$1" || true)" ""
}
