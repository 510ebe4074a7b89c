find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.10 or later, with its headers. On Debian or Ubuntu, run\n"
    "  sudo apt-get install python3-dev")
endif()

execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_engine NB_STATIC NB_SUPPRESS_WARNINGS engine.cpp)
target_link_libraries(_engine PRIVATE statesum_report)

if(SKBUILD)
  set_target_properties(_engine statesum PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS _engine DESTINATION statesum)
  install(TARGETS statesum DESTINATION ${SKBUILD_SCRIPTS_DIR})
  return()
endif()

# With links to the sources beside the extension, PYTHONPATH=build/python imports the package as it is edited.
set(package ${CMAKE_CURRENT_BINARY_DIR}/statesum)
set_target_properties(_engine PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} statesum/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
endforeach()
