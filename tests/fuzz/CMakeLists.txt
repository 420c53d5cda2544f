# Of the SSH layer and the window, only the two classes that are fuzzed are compiled.
add_executable(cloister_fuzzer Fuzzer.cpp Targets.cpp
    ${PROJECT_SOURCE_DIR}/app/remote/shell/Frames.cpp
    ${PROJECT_SOURCE_DIR}/widgets/terminal/TerminalScreen.cpp)
target_link_libraries(cloister_fuzzer PRIVATE cloister_sources Qt6::Gui PkgConfig::vterm)
target_link_options(cloister_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(cloister_fuzzer PROPERTIES UNITY_BUILD OFF)
