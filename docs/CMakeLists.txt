# The manual is built in, for Help.
file(GLOB pages CONFIGURE_DEPENDS *.md images/*.png)
add_library(cloister_manual STATIC)
set_target_properties(cloister_manual PROPERTIES AUTOMOC OFF)
target_link_libraries(cloister_manual PRIVATE Qt6::Core)
qt_add_resources(cloister_manual manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md
    ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${pages})
