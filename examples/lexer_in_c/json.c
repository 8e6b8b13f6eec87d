#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r");
}

static const char *skip_string(const char *at)
{
    for (at++; *at != '"'; at++)
        if (*at == '\\')
            at++;
    return at + 1;
}

/* The comma or the bracket that follows a value. */
static const char *skip_value(const char *at)
{
    int depth = 0;

    while (depth > 0 || !strchr(",]}", *at)) {
        if (*at == '{' || *at == '[')
            depth++;
        else if (*at == '}' || *at == ']')
            depth--;
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    return at;
}

const char *json_member(const char *object, const char *key)
{
    const char *at = object;

    if (at == NULL || *at != '{')
        return NULL;
    do {
        const char *name = skip_space(at + 1);
        const char *colon, *value;

        if (*name != '"')
            return NULL;
        colon = skip_space(skip_string(name));
        value = skip_space(colon + 1);
        if (json_is(name, key))
            return value;
        at = skip_value(value);
    } while (*at == ',');
    return NULL;
}

int json_is(const char *value, const char *string)
{
    size_t length = strlen(string);

    return value != NULL && *value == '"' && strncmp(value + 1, string, length) == 0
        && value[length + 1] == '"';
}

/* `at` is just after the backslash. */
static int escaped_byte(const char *at)
{
    char digits[5] = "";

    switch (*at) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u': return (int)strtol(strncpy(digits, at + 1, 4), NULL, 16);
    default: return *at;
    }
}

size_t json_read_bytes(const char *value, char *bytes)
{
    const char *at = value + 1;
    size_t count = 0;

    while (*at != '"') {
        if (*at == '\\') {
            bytes[count++] = (char)escaped_byte(at + 1);
            at += at[1] == 'u' ? 6 : 2;
        } else if (*at & 0x80) {
            /* U+0080 to U+00FF take two bytes of UTF-8. */
            bytes[count++] = (char)((at[0] & 0x03) << 6 | (at[1] & 0x3f));
            at += 2;
        } else {
            bytes[count++] = *at++;
        }
    }
    return count;
}

void json_write_bytes(const char *bytes, size_t count)
{
    putchar('"');
    for (; count > 0; count--) {
        unsigned byte = (unsigned char)*bytes++;

        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            printf("\\u%04x", byte);
        else
            putchar((int)byte);
    }
    putchar('"');
}
