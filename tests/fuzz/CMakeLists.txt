# Of the window, only the class that is fuzzed is compiled.
add_executable(cloister_fuzzer Fuzzer.cpp Targets.cpp UserTextTargets.cpp
    ${PROJECT_SOURCE_DIR}/widgets/terminal/TerminalScreen.cpp)
target_link_libraries(cloister_fuzzer PRIVATE cloister_store Qt6::Gui PkgConfig::vterm)
target_link_options(cloister_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(cloister_fuzzer PROPERTIES UNITY_BUILD OFF)
