/* As much JSON as a plugin needs. A value is a pointer to its first character, in a line that
   c89 wrote and that is therefore well formed. NULL stands for a value that is missing. */

#ifndef JSON_H
#define JSON_H

#include <stddef.h>

/* The value of one of an object's members. */
const char *json_member(const char *object, const char *key);

/* Whether the value is this string, which must need no escapes. */
int json_is(const char *value, const char *string);

/* Stores a string's bytes, and returns how many there are: never more than strlen(value).
   Source text travels as one character for each byte, so no character is above U+00FF. */
size_t json_read_bytes(const char *value, char *bytes);

/* Writes bytes to standard output as such a string. */
void json_write_bytes(const char *bytes, size_t count);

#endif
