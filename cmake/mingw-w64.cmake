# Cross-builds for 64-bit Windows: cmake --toolchain cmake/mingw-w64.cmake
# Give Windows builds of the programs' libraries in CMAKE_PREFIX_PATH. The core needs none.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
