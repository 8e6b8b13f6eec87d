/* Splits preprocessed C into tokens (C90 6.1). It knows nothing of the protocol. */

#ifndef SCANNER_H
#define SCANNER_H

#include <stddef.h>

/* The text may hold null characters, and one more must follow it. */
struct scanner {
    const char *start, *end;
    const char *next;
    int has_extended_keywords;
};

/* A valid token has a `kind`. Any other has a `code` and a `message`, which is a format for
   printf: a %.*s in it stands for the `detail`. */
struct token {
    const char *text;
    size_t length;
    const char *kind;
    const char *code, *message;
    const char *detail;
    int detail_length;
    char octal[sizeof "\\377"];
};

/* Returns 0 at the end of the text. */
int next_token(struct scanner *scanner, struct token *token);

#endif
