cmake_minimum_required(VERSION 3.22)
project(Host LANGUAGES CXX)

set(WANTED 0.1 CACHE STRING "The version to ask for")
find_package(BrickTrace ${WANTED} REQUIRED COMPONENTS readers)
add_executable(host host.cpp)
target_link_libraries(host PRIVATE BrickTrace::bricktrace)
