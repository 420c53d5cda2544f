set(CMAKE_AUTOMOC ON)
# moc reads only sources, so it need not wait for the libraries that its target links.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

block(PROPAGATE CMAKE_AUTOMOC_EXECUTABLE)
    get_target_property(moc Qt6::moc LOCATION)
    set(CMAKE_AUTOMOC_EXECUTABLE ${PROJECT_BINARY_DIR}/moc)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/moc.in ${CMAKE_AUTOMOC_EXECUTABLE} @ONLY)
endblock()
