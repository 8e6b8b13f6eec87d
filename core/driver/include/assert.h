/* The C library's <assert.h>, with the function's name in the message. Like that header, it has no
   guard: each inclusion heeds NDEBUG afresh. */

#include_next <assert.h>

#undef __ASSERT_FUNCTION
#define __ASSERT_FUNCTION __func__
