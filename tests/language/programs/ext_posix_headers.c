/* Common POSIX headers, with everything that glibc can declare in them. */
/* verify: role=preprocess role=symbols feature=posix-headers */
/* verify: flags="-lm" */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>
#include "check.h"

int main(void)
{
    int ends[2];
    char buffer[4];
    struct stat status;
    fd_set set;
    CHECK(144, sizeof(struct stat));
    CHECK(152, sizeof(struct sigaction));
    CHECK(144, sizeof(struct rusage));
    CHECK(280, sizeof(struct dirent));
    CHECK(40, sizeof(pthread_mutex_t));
    CHECK(0, pipe(ends));
    CHECK(3, write(ends[1], "hi", 3));
    CHECK(3, read(ends[0], buffer, sizeof buffer));
    CHECK(0, strcasecmp("HI", buffer));
    CHECK(1, fstat(ends[0], &status) == 0 && S_ISFIFO(status.st_mode));
    FD_ZERO(&set);
    FD_SET(70, &set);
    CHECK(1, FD_ISSET(70, &set) && !FD_ISSET(6, &set));
    CHECK(0x3412, htons(0x1234));
    CHECK(INT64_MIN, UINT64_C(1) << 63);
    CHECK(3, wcslen(L"abc"));
    CHECK(1, environ != NULL);
    return finish();
}
