# The module that the program loads under mpirun. See src/mpi/transport.h.

# Where it is installed, from the program's own folder.
set(statesum_module_folder ../lib/statesum)
target_compile_definitions(statesum PRIVATE STATESUM_MODULE_FOLDER="${statesum_module_folder}")

if(STATESUM_MPI AND NOT SKBUILD)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()

if(MPI_CXX_FOUND)
  add_library(statesum_mpi MODULE src/mpi/transport.cpp)
  set_target_properties(statesum_mpi PROPERTIES PREFIX "" INSTALL_RPATH_USE_LINK_PATH ON)
  target_include_directories(statesum_mpi PRIVATE src)
  target_link_libraries(statesum_mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(statesum statesum_mpi)
endif()
