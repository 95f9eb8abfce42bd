#!/usr/bin/env bash
# Makes the Linux archive, unpacks it outside the checkout, and uses it with an empty environment.
set -euo pipefail
# shellcheck source=tests/package/checks.sh
source "$(dirname "$0")/checks.sh" "$1"

{ have apt-get && have micromamba; } || skip "scripts/package needs Debian's packages and micromamba"
archive=$("$root/scripts/package" linux)
tar -xf "$archive"
prefix="$scratch/Brick Träce"
mv bricktrace-*-linux-* "$prefix"
write_save

check_package "$prefix" libiconv
for file in "$prefix"/{bin/bricktrace{,-rtbench},lib/libbricktrace.so,lib/bricktrace/libiconv.so.2}; do
    check_needs "$file"
done
check_needs "$prefix/lib/bricktrace/libSDL3.so.0" libiconv.so.2
for file in "$prefix"/{bin/*,lib/libbricktrace.so,lib/bricktrace/*}; do
    check_no_search_path "$file"
    contains "$(nm "$file" 2>&1)" "no symbols"
done
# Everything is found in, and runs on, glibc 2.28.
on_old_glibc=("$old_glibc/ld-2.28.so" --library-path "$old_glibc:$prefix/lib/bricktrace")
for file in "$prefix"/{bin/*,lib/libbricktrace.so,lib/bricktrace/*}; do
    same "what $file misses in glibc 2.28" "$(LD_TRACE_LOADED_OBJECTS=1 LD_BIND_NOW=1 LD_WARN=1 \
        "${on_old_glibc[@]}" "$file" 2>&1 | grep -E 'not found|undefined' || true)" ""
done
check_info "${on_old_glibc[@]}" "$prefix/bin/bricktrace"
check_exports "$prefix/lib/libbricktrace.so" "$prefix"/include/bricktrace/*.h

# All that it keeps is where the driver is.
clean=(env -i ${VK_DRIVER_FILES:+"VK_DRIVER_FILES=$VK_DRIVER_FILES"} ${VK_ICD_FILENAMES:+"VK_ICD_FILENAMES=$VK_ICD_FILENAMES"})
program=$prefix/bin/bricktrace
check_info "${clean[@]}" "$program"

quietly cmake -S "$root/tests/package/host" -B host "-DCMAKE_PREFIX_PATH=$prefix"
quietly cmake --build host
same "the host's report" "$("${clean[@]}" host/host save.zip)" "minecraft:red_concrete 1024 baked"

# The viewer finds its own SDL3, even when started through a link, and gets as far as looking for a display.
ln -s "$program" link
report=$("${clean[@]}" LD_DEBUG=libs ./link view save 2>&1 || true)
contains "$report" "view needs a display"
for library in libSDL3.so.0 libiconv.so.2; do
    contains "$(grep "calling init: .*$library" <<<"$report")" "$prefix"
done

# No other command needs it.
rm -r "${prefix:?}/lib"
require_device
check_render "${clean[@]}" "$program"
