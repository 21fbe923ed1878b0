cmake_minimum_required(VERSION 3.26)
project(hashlife LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(native ${CMAKE_CURRENT_SOURCE_DIR}/src/hashlife/native)

set(core_options -Wall -Wextra)
if(ZIG)
  # zig turns -O3 into -O2, and keeps a register for the frame pointer.
  list(APPEND core_options "SHELL:-Xclang -O3" -fomit-frame-pointer)
endif()

# The core, which knows nothing of Python.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${native}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/python/[^/]*$|/kernel\\.cpp$")
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC ${native})
target_compile_options(core PRIVATE ${core_options})
find_package(Threads REQUIRED)
target_link_libraries(core PUBLIC Threads::Threads)
if(WIN32)
  target_link_libraries(core PUBLIC api-ms-win-core-synch-l1-2-0)  # for WaitOnAddress
endif()

# Reading these is half the work of compiling a file, so they are read once.
set(common_headers
  <algorithm> <array> <atomic> <chrono> <deque> <functional> <memory> <mutex> <optional> <span>
  <string> <thread> <unordered_map> <vector>)
target_precompile_headers(core PRIVATE ${common_headers})

# The files of a folder are compiled as one, which halves the time again. So two files in a folder
# cannot give the same name to different things, even in unnamed namespaces.
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder_name ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder_name})
endforeach()

# One source gives a kernel for each instruction set. kernel/dispatch.cpp picks one at run time.
function(add_kernel name vector_bytes)
  add_library(kernel_${name} OBJECT ${native}/kernel/kernel.cpp ${native}/families/range/kernel.cpp)
  target_include_directories(kernel_${name} PRIVATE ${native})
  target_compile_definitions(kernel_${name} PRIVATE
    HASHLIFE_KERNEL=kernel_${name} HASHLIFE_KERNEL_NAME="${name}"
    HASHLIFE_VECTOR_BYTES=${vector_bytes})
  target_compile_options(kernel_${name} PRIVATE ${core_options} ${ARGN})
  target_sources(core PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

add_kernel(baseline 16)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" TARGET_IS_X86_64)
if(TARGET_IS_X86_64)
  add_kernel(avx2 32 -mavx2)
  # zig turns off every feature that is not named, and some releases of Clang count this as one.
  if(ZIG)
    set(wide_vectors -mevex512)
  endif()
  add_kernel(avx512 64 -mavx512f ${wide_vectors})
  target_compile_definitions(core PRIVATE HASHLIFE_X86_KERNELS)
endif()

# The extension module. Without scikit-build-core, only the core is built.
if(SKBUILD)
  find_package(Python 3.11 REQUIRED
    COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  find_package(nanobind CONFIG REQUIRED)
  file(GLOB bindings CONFIGURE_DEPENDS ${native}/python/*.cpp)
  nanobind_add_module(_native STABLE_ABI ${bindings})
  set(nanobind_library nanobind-static)
  if(TARGET nanobind-static-abi3)
    set(nanobind_library nanobind-static-abi3)
  endif()
  target_link_libraries(_native PRIVATE core)
  # Python asks for its header, which nanobind's includes, to come first.
  target_precompile_headers(_native PRIVATE <nanobind/nanobind.h> ${common_headers})
  set_target_properties(_native PROPERTIES UNITY_BUILD ON)
  set_target_properties(${nanobind_library} PROPERTIES UNITY_BUILD ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # nanobind counts on Python.h for this, which leaves it out under the stable ABI.
    target_compile_options(${nanobind_library} PUBLIC "SHELL:-include stdio.h")
  endif()
  if(ZIG AND LINUX)
    # Debian keeps a part of Python's headers beside their folder, where zig does not look.
    list(GET Python_INCLUDE_DIRS 0 python_headers)
    target_compile_options(${nanobind_library} PUBLIC -idirafter${python_headers}/..)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND LINUX)
    # Loading all of GCC's C++ library takes longer than loading this module, so the few parts that
    # it uses are built in, as zig's are. Some systems have that form only in another package.
    set(own_library -static-libstdc++ LINKER:--exclude-libs,ALL)
    include(CheckLinkerFlag)
    check_linker_flag(CXX "-static-libstdc++" HAS_STATIC_LIBRARY)
    if(HAS_STATIC_LIBRARY)
      target_link_options(_native PRIVATE ${own_library})
    endif()
  endif()
  install(TARGETS _native LIBRARY DESTINATION hashlife)
  add_custom_target(parsers ALL
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/formats/compile.py parsers)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/parsers/ DESTINATION hashlife/data/formats)
  install(DIRECTORY patterns/ DESTINATION hashlife/data/patterns)
endif()
