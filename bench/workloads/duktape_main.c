/* A host for the Duktape engine: runs the JavaScript file named in argv[1], with `print`. */
#include <stdio.h>
#include <stdlib.h>
#include "duktape.h"

static duk_ret_t print(duk_context *context)
{
    duk_idx_t count = duk_get_top(context), i;
    for (i = 0; i < count; i++)
        printf(i ? " %s" : "%s", duk_to_string(context, i));
    putchar('\n');
    return 0;
}

/* Pushes the file's text as one string. Returns 0 if it cannot be read. */
static int push_file(duk_context *context, const char *path)
{
    char chunk[4096];
    size_t size;
    int complete;
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    duk_push_string(context, "");
    while ((size = fread(chunk, 1, sizeof chunk, file)) > 0) {
        duk_push_lstring(context, chunk, size);
        duk_concat(context, 2);
    }
    complete = !ferror(file);
    fclose(file);
    return complete;
}

static int run_file(duk_context *context, const char *path)
{
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    if (!push_file(context, path)) {
        perror(path);
        return EXIT_FAILURE;
    }
    duk_push_string(context, path);
    if (duk_pcompile(context, 0) != 0 || duk_pcall(context, 0) != 0) {
        fprintf(stderr, "%s: %s\n", path, duk_safe_to_string(context, -1));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    duk_context *context;
    int status;
    if (argc != 2) {
        fprintf(stderr, "usage: %s FILE.js\n", argv[0]);
        return EXIT_FAILURE;
    }
    context = duk_create_heap_default();
    if (!context) {
        fprintf(stderr, "cannot create a Duktape heap\n");
        return EXIT_FAILURE;
    }
    status = run_file(context, argv[1]);
    duk_destroy_heap(context);
    return status;
}
