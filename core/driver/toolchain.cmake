# What CMake would know of c89 if it knew the compiler. To use it:
#
#   CC=c89cc cmake --toolchain "$(c89cc -print-file-name=toolchain.cmake)" ...

# From this flag's output CMake learns the system's folders, which find_library searches.
set(CMAKE_C_VERBOSE_FLAG -v)

set(CMAKE_C_FLAGS_DEBUG_INIT "-g")
set(CMAKE_C_FLAGS_RELEASE_INIT "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELWITHDEBINFO_INIT "-O2 -g -DNDEBUG")
set(CMAKE_C_FLAGS_MINSIZEREL_INIT "-Os -DNDEBUG")

set(CMAKE_C_COMPILE_OPTIONS_PIC -fPIC)
set(CMAKE_C_COMPILE_OPTIONS_PIE -fPIE)
set(CMAKE_C_COMPILE_OPTIONS_VISIBILITY -fvisibility=)
set(CMAKE_C_COMPILE_OPTIONS_WARNING_AS_ERROR -Werror)
set(CMAKE_C_LINKER_WRAPPER_FLAG "-Wl,")
set(CMAKE_C_LINKER_WRAPPER_FLAG_SEP ",")
set(CMAKE_INCLUDE_SYSTEM_FLAG_C "-isystem ")

set(CMAKE_DEPFILE_FLAGS_C "-MD -MT <DEP_TARGET> -MF <DEP_FILE>")
set(CMAKE_C_DEPFILE_FORMAT gcc)
set(CMAKE_C_DEPENDS_USE_COMPILER TRUE)
