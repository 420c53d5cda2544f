add_library(cloister_settings INTERFACE)
target_include_directories(cloister_settings INTERFACE ${PROJECT_SOURCE_DIR}/app ${PROJECT_SOURCE_DIR})
target_compile_definitions(cloister_settings INTERFACE
    QT_RESTRICTED_CAST_FROM_ASCII
    QT_NO_CAST_TO_ASCII
    QT_NO_CONTEXTLESS_CONNECT
    QT_NO_FOREACH
    QT_DISABLE_DEPRECATED_UP_TO=0x060800
    CLOISTER_VERSION="${PROJECT_VERSION}")
# Designated initialisers leave fields at their defaults on purpose.
target_compile_options(cloister_settings INTERFACE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
# In a unity build, GCC mistakes each source for a header, and warns of every coroutine that holds a lambda.
target_compile_options(cloister_settings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(cloister_settings INTERFACE Qt6::Core QCoro6::Coro tl::expected nlohmann_json::nlohmann_json)
# Otherwise a precompiled header from ccache is refused in a checkout whose files have other dates.
target_compile_options(cloister_settings INTERFACE "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")

set(cloister_precompiled <QCoroTask> <tl/expected.hpp> <nlohmann/json.hpp>)

# One precompiled header for the core and one for the window. A target can reuse one only with the same flags.
function(cloister_precompile name module)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC OFF)
    target_link_libraries(${name} PUBLIC cloister_settings Qt6::${module})
    target_precompile_headers(${name} PRIVATE <QtCore> <Qt${module}> ${cloister_precompiled})
endfunction()
cloister_precompile(cloister_core_pch Core)
cloister_precompile(cloister_widgets_pch Widgets)

# cloister_library(NAME FOLDER [WIDGETS] LINK ...): a static library of the sources under FOLDER.
function(cloister_library name folder)
    cmake_parse_arguments(arg WIDGETS "" LINK ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(cloister_${name} STATIC ${sources})
    target_link_libraries(cloister_${name} PUBLIC cloister_settings ${arg_LINK})
    set_target_properties(cloister_${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)
    if(arg_WIDGETS)
        target_precompile_headers(cloister_${name} REUSE_FROM cloister_widgets_pch)
    else()
        target_precompile_headers(cloister_${name} REUSE_FROM cloister_core_pch)
    endif()
endfunction()
