# shellcheck shell=bash
# Sourced by the other scripts: installs missing tools and points the environment at them.
#
# Compilers and C libraries come from the system. The Vulkan headers, layers, glslang and lavapipe come from
# conda-forge when micromamba is present, because Debian 12's are too old to trace rays. So does SDL3, which it lacks.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
toolchain=${BRICKTRACE_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/bricktrace}

die() {
    printf 'bricktrace: %s\n' "$*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# apt_install PACKAGE...: installs those that are missing. Other distributions are left to CMake's messages.
apt_install() {
    have dpkg-query || return 0
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    {
        "${as_root[@]}" apt-get update -qq &&
            "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
    } >/dev/null || die "could not install system packages. Run: sudo apt-get install ${missing[*]}"
}

# conda_install NAME SPEC...: makes sure that $toolchain/NAME holds exactly these packages.
conda_install() {
    local prefix=$toolchain/$1
    shift
    [[ $(cat "$prefix/.specs" 2>/dev/null) != "$*" ]] || return 0
    echo "Installing $* into $prefix" >&2
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 ||
        die "micromamba could not install $*"
    echo "$*" >"$prefix/.specs"
}

has_gpu() {
    compgen -G '/dev/dri/renderD*' >/dev/null || [[ -e /dev/nvidiactl || -e /dev/dxg ]] || return 1
    [[ $(vulkaninfo --summary 2>/dev/null) =~ _TYPE_(DISCRETE|INTEGRATED|VIRTUAL)_GPU ]]
}

install_build_tools() {
    apt_install build-essential cmake ninja-build pkg-config libvulkan1 vulkan-tools libvulkan-volk-dev libstb-dev \
        libdeflate-dev liblz4-dev libzip-dev libjansson-dev libcmocka-dev libpng-dev libopenexr-dev libwebp-dev \
        libimgui-dev
    if have micromamba; then
        conda_install vulkan 'mesa-lavapipe>=26.2' libvulkan-headers vulkan-validation-layers glslang \
            vulkan-memory-allocator
        # The layer's manifest names its library without a path, and the system's loader would not find it.
        local manifest=$toolchain/vulkan/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json
        ! grep -q '"libVkLayer' "$manifest" || sed -i 's|"libVkLayer|"../../../lib/libVkLayer|' "$manifest"
        conda_install sdl3 sdl3
    elif [[ ! -d $toolchain/vulkan && -z ${VULKAN_SDK:-} ]]; then
        install_system_vulkan
    fi
}

install_system_vulkan() {
    if have apt-cache && ! apt-cache show libvulkan-memory-allocator-dev >/dev/null 2>&1; then
        die "this system's packages lack the Vulkan Memory Allocator and a lavapipe that traces rays." \
            "Install micromamba (https://mamba.readthedocs.io) or the Vulkan SDK (https://vulkan.lunarg.com)," \
            "then run this again."
    fi
    apt_install libvulkan-dev libvulkan-memory-allocator-dev glslang-tools vulkan-validationlayers
    has_gpu || apt_install mesa-vulkan-drivers
}

# Optional: stills have a denoiser of their own. Tests ask for this one by its path, so their pictures do not change.
oidn_library=$toolchain/oidn/lib/libOpenImageDenoise.so.2

install_denoiser() {
    if have micromamba && [[ $(uname -m) == x86_64 ]]; then
        conda_install oidn openimagedenoise
    fi
    [[ ! -f $oidn_library ]] || export BRICKTRACE_OIDN=${BRICKTRACE_OIDN:-$oidn_library}
}

# For the mod only.
install_java() {
    if have micromamba; then
        conda_install java openjdk=25 maven
    elif [[ ! -d $toolchain/java ]]; then
        [[ $("${JAVA_HOME:-}/bin/javac" -version 2>&1) =~ ^javac\ (2[5-9]|[3-9][0-9]) ]] ||
            die "the mod needs JDK 25. Install micromamba (https://mamba.readthedocs.io)," \
                "or install the JDK and set JAVA_HOME, then run this again."
        apt_install maven
        PATH=$JAVA_HOME/bin:$PATH
    fi
}

# link_headers DIR NAME...: sets header_options to find these dependencies' headers, as `build` did, through links in
# DIR. Their own folder may also hold the headers of this system's C library, which another compiler must not see.
link_headers() {
    local headers=$root/$1/headers name source entry
    header_options=()
    mkdir -p "$headers"
    for name in "${@:2}"; do
        source=$(sed -n "s/^${name}_INCLUDE_DIR:PATH=//p" "$root/build/CMakeCache.txt")
        for entry in "${source:-/usr/include}"/{vulkan,vk_video,volk.[ch],vk_mem_alloc.h,stb_*.h,{libdeflate,lz4,zlib,zconf}.h}; do
            [[ $entry =~ /(libdeflate|lz4|zlib|zconf)\.h$ && $* != *zlib* ]] && continue
            [[ ! -e $entry || -e $headers/${entry##*/} ]] || ln -sfn "$entry" "$headers/${entry##*/}"
        done
        header_options+=("-D${name}_INCLUDE_DIR=$headers")
    done
}

# What Linux's packages are built against, so that they also run on older systems than the one that made them.
old_glibc=$toolchain/glibc/x86_64-conda-linux-gnu/sysroot/lib64
portable_compilers=("-DCMAKE_C_COMPILER=$toolchain/glibc/bin/x86_64-conda-linux-gnu-gcc"
    "-DCMAKE_CXX_COMPILER=$toolchain/glibc/bin/x86_64-conda-linux-gnu-g++")

install_portable_compilers() {
    have micromamba || die "this needs micromamba (https://mamba.readthedocs.io), which fetches glibc 2.28"
    conda_install glibc gxx_linux-64=14 sysroot_linux-64=2.28
    [[ -f $old_glibc/ld-2.28.so ]] || die "$old_glibc does not hold glibc 2.28"
    # Otherwise all that they link would look for libraries in this toolchain's folder.
    sed -i 's/%{!static:-rpath [^}]*}//' "$toolchain"/glibc/lib/gcc/*/*/specs
}

# build_portable DIR TARGET [CMAKE_OPTION...]: builds for glibc 2.28. The shaders in `build` must be up to date.
build_portable() {
    install_portable_compilers
    link_headers "$1" vulkan volk vma stb deflate lz4 zlib
    build "$@" "${portable_compilers[@]}" -DCMAKE_BUILD_TYPE=Release -DBRICKTRACE_TESTS=OFF \
        "-DBRICKTRACE_SHADERS_FROM=$root/build" "${header_options[@]}"
}

# build_windows DIR TARGET [CMAKE_OPTION...]: cross-builds with MinGW. The shaders in `build` must be up to date.
build_windows() {
    apt_install g++-mingw-w64-x86-64-posix
    link_headers "$1" vulkan volk vma stb
    build "$@" --toolchain "$root/cmake/mingw-w64.cmake" -DCMAKE_BUILD_TYPE=Release -DBRICKTRACE_TESTS=OFF \
        -DBRICKTRACE_WERROR=ON "-DBRICKTRACE_SHADERS_FROM=$root/build" "${header_options[@]}"
}

use_toolchain() {
    local vulkan=$toolchain/vulkan prefix
    for prefix in "$toolchain"/{vulkan,java}; do
        [[ ! -d $prefix ]] || PATH=$prefix/bin:$PATH
    done
    export PATH=$root/build/bin:$PATH
    [[ ! -d $toolchain/java ]] || export JAVA_HOME=$toolchain/java/lib/jvm
    [[ ! -d $toolchain/sdl3 ]] || export SDL3_ROOT=$toolchain/sdl3
    [[ ! -d $toolchain/oidn ]] || export OIDN_ROOT=$toolchain/oidn
    [[ -d $vulkan ]] || return 0
    export VULKAN_SDK=$vulkan
    export VK_LAYER_PATH=${VK_LAYER_PATH:-$vulkan/share/vulkan/explicit_layer.d}
    if [[ -z ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] && ! has_gpu; then
        VK_DRIVER_FILES=$(compgen -G "$vulkan/share/vulkan/icd.d/lvp_icd*.json")
        export VK_DRIVER_FILES
    fi
}

# build DIR TARGET [CMAKE_OPTION...]: quiet unless it fails.
build() {
    local directory=$root/$1 target=$2 log
    shift 2
    [[ -f $directory/build.ninja ]] || echo "Building in $directory" >&2
    log=$(cmake -S "$root" -B "$directory" -G Ninja "$@" 2>&1 && cmake --build "$directory" --target "$target" 2>&1) ||
        die "the build failed:"$'\n'"$log"
}
