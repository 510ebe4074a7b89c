# A separate project that uses the installed library. scripts/test-packages builds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(statesum 0.1 REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE statesum::statesum)
