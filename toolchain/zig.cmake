# Builds with zig, which is Clang together with the C and C++ libraries of every platform.
# backend.py sets ZIG, the program, and ZIG_TARGET, such as x86_64-windows-gnu.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_TARGET)
file(TO_CMAKE_PATH "${ZIG}" zig)

# With a target, zig assumes no more of the processor than its architecture.
set(CMAKE_CXX_COMPILER ${zig} c++ -target ${ZIG_TARGET})
# zig compiles its own libraries at the first link, which is in CMake's trial of the compiler. Unless
# that is stripped as the module will be, it compiles them twice.
if(ZIG_TARGET MATCHES "windows")
  set(CMAKE_CXX_FLAGS_INIT "-O2 -g0")
else()
  set(CMAKE_CXX_FLAGS_INIT "-O2 -s")
endif()

# CMake cannot give an argument to the name of the archiver, so these replace its whole commands.
set(CMAKE_AR ${zig} CACHE FILEPATH "")
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "<CMAKE_AR> ar qcs <TARGET> <OBJECTS>")
# CMake insists on a resource compiler for Windows, though there are no resources.
set(CMAKE_RC_COMPILER ${zig})
# The linker strips the module, and the system's `strip` may be for another platform.
set(CMAKE_STRIP "" CACHE FILEPATH "")

# zig supports neither of these.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
