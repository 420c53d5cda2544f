find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
list(FILTER support_sources EXCLUDE REGEX /Main.cpp$)
add_library(cloister_test_support STATIC ${support_sources})
target_include_directories(cloister_test_support PUBLIC .)
target_link_libraries(cloister_test_support PUBLIC cloister_widgets cloister_demo Qt6::Test Qt6::Network)
# A failed check throws, so that it also ends the test from inside a helper.
target_compile_definitions(cloister_test_support PUBLIC
    QTEST_THROW_ON_FAIL
    QTEST_THROW_ON_SKIP
    CLOISTER_PROGRAM="$<TARGET_FILE:cloister>"
    CLOISTER_SOURCES="${PROJECT_SOURCE_DIR}")
target_precompile_headers(cloister_test_support PRIVATE <QtCore> <QtWidgets> <QTest> ${cloister_precompiled})

add_subdirectory(sanitizers)

function(cloister_test_program target)
    add_executable(${target} ${ARGN})
    # The precompiled header was made for a library, with -fPIC and not -fPIE.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF COMPILE_OPTIONS -fPIC)
    target_link_libraries(${target} PRIVATE cloister_test_support)
    target_precompile_headers(${target} REUSE_FROM cloister_test_support)
endfunction()

# Each FOLDER/NameTest.cpp is a class of one program, and the test FOLDER/Name. The folder says which servers it gets.
set(servers_cluster ${CMAKE_CURRENT_SOURCE_DIR}/cluster/run)
set(servers_zoo ${CMAKE_CURRENT_SOURCE_DIR}/cluster/run)
set(servers_kube ${CMAKE_CURRENT_SOURCE_DIR}/kube/run)
set(servers_remote ${CMAKE_CURRENT_SOURCE_DIR}/cluster/run --no-slurm)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */?*Test.cpp)
cloister_test_program(cloister-tests support/Main.cpp ${tests}
    fuzz/Fuzzer.cpp fuzz/Targets.cpp fuzz/UserTextTargets.cpp screenshots/Screenshots.cpp)
foreach(source IN LISTS tests)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET source STEM class)
    string(REGEX REPLACE "Test.cpp$" "" name ${source})
    add_test(NAME ${name} COMMAND ${servers_${folder}} $<TARGET_FILE:cloister-tests> ${class})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600 SKIP_RETURN_CODE 77)
    # The longest start first, so that none is left to run alone at the end.
    if(name MATCHES "/(LiveBuild|LiveClassroom|LiveFaults|LiveSubmit|LiveTraining|LiveJupyter|LiveApps|LiveRoute|LiveDesktop|FreeAgainstSrun|LiveConda|LivePackageFiles|LiveUpkeep|KubeManifests)$")
        set_tests_properties(${name} PROPERTIES COST 3)
    elseif(name MATCHES "/(Tours|LiveTours|LiveTransfer|Reconnection|SshSettings|Host|KubeStatus)$")
        set_tests_properties(${name} PROPERTIES COST 2)
    elseif(servers_${folder} OR folder STREQUAL "widgets")
        set_tests_properties(${name} PROPERTIES COST 1)
    endif()
endforeach()

# On a starved machine every command looks stuck, and then Cloister rightly starts another beside them.
set_tests_properties(cluster/LiveProcesses PROPERTIES RUN_SERIAL ON)

add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME layers-refusals COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-layers-test)
file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/scripts/*.sh)
add_test(NAME el7 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/el7/check ${scripts})
add_test(NAME schemas COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-schemas $<TARGET_FILE:cloister>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_subdirectory(benchmarks)
