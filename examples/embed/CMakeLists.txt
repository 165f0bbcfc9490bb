cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES CXX)

find_package(Defilade 0.1 REQUIRED)
add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE Defilade::core)
