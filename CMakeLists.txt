cmake_minimum_required(VERSION 3.18...3.30)
project(dovetile LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
option(DOVETILE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Each folder of kernel/ with a module.cpp becomes the extension dovetile._kernel.<folder>.
file(GLOB modules CONFIGURE_DEPENDS kernel/*/module.cpp)
foreach(module IN LISTS modules)
  get_filename_component(folder ${module} DIRECTORY)
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  nanobind_add_module(${name} NOMINSIZE NB_STATIC ${sources}) # without NOMINSIZE nanobind adds -Os
  target_include_directories(${name} PRIVATE kernel)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -Wall -Wextra -ffp-contract=off) # one plan on every processor
  endif()
  if(DOVETILE_SANITIZE)
    set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${name} PRIVATE ${sanitize} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
    target_link_options(${name} PRIVATE ${sanitize})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION dovetile/_kernel)
endforeach()

# The page offers the examples.
install(DIRECTORY examples DESTINATION dovetile)
