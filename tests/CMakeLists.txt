find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(cloister_test_support STATIC ${support_sources})
target_include_directories(cloister_test_support PUBLIC .)
target_link_libraries(cloister_test_support PUBLIC cloister_widgets cloister_demo Qt6::Test Qt6::Network)
# A failed check throws, so that it also ends the test from inside a helper.
target_compile_definitions(cloister_test_support PUBLIC
    QTEST_THROW_ON_FAIL
    QTEST_THROW_ON_SKIP
    CLOISTER_PROGRAM="$<TARGET_FILE:cloister>"
    CLOISTER_SOURCES="${PROJECT_SOURCE_DIR}")
target_precompile_headers(cloister_test_support PRIVATE <QtCore> <QtWidgets> <QTest> <tl/expected.hpp>)

add_subdirectory(sanitizers)

function(cloister_test_program target)
    add_executable(${target} ${ARGN})
    # The precompiled header was made for a library, with -fPIC and not -fPIE.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE OFF COMPILE_OPTIONS -fPIC)
    target_link_libraries(${target} PRIVATE cloister_test_support)
    target_precompile_headers(${target} REUSE_FROM cloister_test_support)
    # This file is empty, since a test includes its own moc output.
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Each FOLDER/NameTest.cpp is a program and a test, FOLDER/Name. The folder says which servers it gets.
set(servers_cluster ${CMAKE_CURRENT_SOURCE_DIR}/cluster/run)
set(servers_kube ${CMAKE_CURRENT_SOURCE_DIR}/kube/run)
set(servers_remote ${CMAKE_CURRENT_SOURCE_DIR}/cluster/run --no-slurm)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */?*Test.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET source STEM target)
    string(REGEX REPLACE "Test.cpp$" "" name ${source})
    cloister_test_program(${target} ${source})
    add_test(NAME ${name} COMMAND ${servers_${folder}} $<TARGET_FILE:${target}>)
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()

target_sources(ReplayTest PRIVATE fuzz/Fuzzer.cpp fuzz/Targets.cpp)

add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/scripts/*.sh)
add_test(NAME el7 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/el7/check ${scripts})
add_test(NAME schemas COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-schemas $<TARGET_FILE:cloister>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# For docs/make-screenshots.
cloister_test_program(Screenshots screenshots/Screenshots.cpp)

add_subdirectory(benchmarks)
