cloister_library(model model LINK cloister_resources yaml-cpp::yaml-cpp)
cloister_library(remote remote LINK cloister_model Qt6::Network PkgConfig::libssh2 OpenSSL::Crypto ZLIB::ZLIB
    LibArchive::LibArchive)
cloister_library(sources sources LINK cloister_model)
cloister_library(recipes recipes LINK cloister_model yaml-cpp::yaml-cpp)
cloister_library(store store LINK cloister_model)
cloister_library(demo demo LINK cloister_remote)
cloister_library(cluster cluster LINK cloister_remote cloister_sources cloister_recipes cloister_store)
cloister_library(cli cli LINK cloister_cluster CLI11::CLI11)

add_executable(cloister main.cpp)
target_link_libraries(cloister PRIVATE cloister_cli cloister_demo cloister_widgets)
set_target_properties(cloister PROPERTIES AUTOMOC OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
