pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

set(PLYLAB_PROPERTY_CASES 2000 CACHE STRING "Cases of the property test for each algorithm")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC plylab PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC
  PLY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLY_BINARY_DIR="${PROJECT_BINARY_DIR}"
  PLY_COMMAND="$<TARGET_FILE:plylab_command>")
add_dependencies(test_support plylab_command)

# tests/FOLDER/test_NAME.c is the program FOLDER_NAME and the test FOLDER/NAME.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "test_([a-z0-9_]+)\\.c$" "\\1" name ${source})
  string(REPLACE "/" "_" program ${name})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE test_support)
  if(name STREQUAL "algorithms/properties")
    # The longest by far, so it starts first.
    add_test(NAME ${name} COMMAND ${program} any ${PLYLAB_PROPERTY_CASES})
    set_tests_properties(${name} PROPERTIES COST 1000)
  else()
    add_test(NAME ${name} COMMAND ${program})
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endforeach()

add_library(faulty_plugin MODULE cli/faulty_plugin.c)
set_target_properties(faulty_plugin PROPERTIES PREFIX "")
target_link_libraries(faulty_plugin PRIVATE plylab::plugin)
foreach(program cli_check cli_disagreement cli_plugins cli_report cli_schedulers cli_slurm)
  add_dependencies(${program} faulty_plugin late_scout root_split slow_start two_ended fading_tree)
endforeach()
add_library(newcomers_plugin MODULE cli/newcomers_plugin.c)
set_target_properties(newcomers_plugin PROPERTIES PREFIX "")
target_link_libraries(newcomers_plugin PRIVATE plylab::plugin)
add_dependencies(cli_rank newcomers_plugin)
add_dependencies(cli_archive newcomers_plugin)
add_dependencies(cli_match_sweep faulty_plugin greedy_player)

# The stable names must compile, and so must all installed headers in one file.
list(TRANSFORM library_folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.h" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(JOIN headers "\"\n#include \"" includes)
file(CONFIGURE OUTPUT all_headers.c CONTENT "#include \"${includes}\"\n")
add_library(c_interface OBJECT interface/stable_api.c ${CMAKE_CURRENT_BINARY_DIR}/all_headers.c)
target_link_libraries(c_interface PRIVATE plylab)

foreach(name abi layers renamed)
  add_test(NAME interface/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interface/${name})
endforeach()

foreach(part plugins specs database)
  add_test(NAME release/${part}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release/run ${part} ${PROJECT_BINARY_DIR})
endforeach()

# These only compile, so a sanitized build would add nothing.
if(NOT PLYLAB_SANITIZE)
  add_test(NAME release/headers
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release/run headers ${PROJECT_BINARY_DIR})
  foreach(compiler g++ clang++)
    add_test(NAME interface/${compiler}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interface/cxx ${compiler} ${PROJECT_BINARY_DIR})
    set_tests_properties(interface/${compiler} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()

# tests/install/run builds this against the installed library; the target is for the linter.
add_executable(install_program EXCLUDE_FROM_ALL install/program.c)
target_link_libraries(install_program PRIVATE plylab)

# A sanitized library is not one to install, and only Debian's tools can make the package.
find_program(PLYLAB_SHLIBDEPS dpkg-shlibdeps)
if(NOT PLYLAB_SANITIZE)
  foreach(way prefix package)
    add_test(NAME install/${way}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${way} ${PROJECT_BINARY_DIR})
    set_tests_properties(install/${way} PROPERTIES RESOURCE_LOCK installation TIMEOUT 900)
  endforeach()
  add_test(NAME install/tutorial
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/tutorial ${PROJECT_BINARY_DIR})
  set_tests_properties(install/tutorial PROPERTIES RESOURCE_LOCK installation TIMEOUT 900)
  if(NOT PLYLAB_SHLIBDEPS)
    set_tests_properties(install/package PROPERTIES DISABLED ON)
  endif()
endif()

if(NOT PLYLAB_SANITIZE)
  add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm/run $<TARGET_FILE:plylab_command>)
  set_tests_properties(slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endif()

if(NOT PLYLAB_SANITIZE)
  add_test(NAME latex/tables
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/latex/tables $<TARGET_FILE:plylab_command>)
  set_tests_properties(latex/tables PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endif()

# tests/browser/test_NAME.py is the test browser/NAME.
if(NOT PLYLAB_SANITIZE)
  file(GLOB browser_tests CONFIGURE_DEPENDS browser/test_*.py)
  foreach(path ${browser_tests})
    string(REGEX REPLACE ".*/test_(.+)\\.py$" "browser/\\1" name ${path})
    add_test(NAME ${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run $<TARGET_FILE:plylab_command> ${path})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
  endforeach()
endif()

# The shipped archive against today's code. Its sample takes far too long in a sanitized build.
if(NOT PLYLAB_SANITIZE)
  add_test(NAME archive COMMAND plylab_command archive check --whole)
  set_tests_properties(archive PROPERTIES COST 500 TIMEOUT 900)
endif()

add_test(NAME docs/links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/links ${PROJECT_SOURCE_DIR})

if(PLYLAB_FUZZ)
  add_subdirectory(fuzz)
endif()

add_subdirectory(benchmarks)
