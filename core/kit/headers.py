"""Which header declares a well-known name of the C library, for a hint about a missing one."""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Note

_NAMES: Final = {
    "alloca.h": "alloca",
    "assert.h": "assert",
    "ctype.h": "isalnum isalpha iscntrl isdigit isgraph islower isprint ispunct isspace isupper "
    "isxdigit tolower toupper",
    "errno.h": "errno EACCES EAGAIN EDOM EEXIST EINTR EINVAL ENOENT ENOMEM ERANGE",
    "fcntl.h": "O_APPEND O_CREAT O_RDONLY O_RDWR O_TRUNC O_WRONLY open",
    "float.h": "DBL_DIG DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN LDBL_MAX LDBL_MIN",
    "limits.h": "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN "
    "SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX ULLONG_MAX ULONG_MAX USHRT_MAX",
    "locale.h": "LC_ALL localeconv setlocale",
    "math.h": "HUGE_VAL acos asin atan atan2 ceil cos cosh exp fabs floor fmod frexp ldexp log "
    "log10 modf pow sin sinh sqrt tan tanh",
    "setjmp.h": "jmp_buf longjmp setjmp",
    "signal.h": "SIGABRT SIGINT SIGSEGV SIGTERM SIG_DFL SIG_IGN raise sig_atomic_t signal",
    "stdarg.h": "va_arg va_copy va_end va_list va_start",
    "stdbool.h": "bool false true",
    "stddef.h": "NULL offsetof ptrdiff_t size_t wchar_t",
    "stdint.h": "INT32_MAX INT64_MAX SIZE_MAX UINT32_MAX UINT64_MAX int8_t int16_t int32_t int64_t "
    "intmax_t intptr_t uint8_t uint16_t uint32_t uint64_t uintmax_t uintptr_t",
    "stdio.h": "BUFSIZ EOF FILE SEEK_CUR SEEK_END SEEK_SET fclose feof ferror fflush fgetc fgets "
    "fopen fprintf fputc fputs fread fscanf fseek ftell fwrite getc getchar perror printf putc "
    "putchar puts rewind scanf snprintf sprintf sscanf stderr stdin stdout ungetc vfprintf "
    "vprintf vsnprintf vsprintf",
    "stdlib.h": "EXIT_FAILURE EXIT_SUCCESS RAND_MAX abort abs atexit atof atoi atol bsearch calloc "
    "exit free getenv labs malloc qsort rand realloc srand strtod strtol strtoul system",
    "string.h": "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strcspn strdup "
    "strerror strlen strncat strncmp strncpy strpbrk strrchr strspn strstr strtok",
    "time.h": "CLOCKS_PER_SEC clock clock_t difftime gmtime localtime mktime strftime time time_t",
    "unistd.h": "close fork getpid isatty lseek read sleep ssize_t unlink write",
}
_HEADERS: Final = {name: header for header, names in _NAMES.items() for name in names.split()}


def header_notes(name: str, position: int) -> tuple[Note, ...]:
    """A note that names the header to include, or none if the name is not the library's."""
    header = _HEADERS.get(name)
    if header is None:
        return ()
    message = (
        f"'{name}' is defined in header '<{header}>'; did you forget to '#include <{header}>'?"
    )
    return (Note(message, position),)
