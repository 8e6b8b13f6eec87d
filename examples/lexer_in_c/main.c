/* A plugin for the role `lex`: the protocol of docs/exec.md, round the scanner. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "scanner.h"

/* c89 shows what a plugin wrote to standard error before it exited. */
static void die(const char *why)
{
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

static char *resized(char *block, size_t size)
{
    block = realloc(block, size);
    if (block == NULL)
        die("out of memory");
    return block;
}

/* The next message, which the caller frees, or NULL when c89 has no more. */
static char *read_line(void)
{
    char *line = NULL;
    size_t length = 0, room = 0;
    int character;

    while ((character = getchar()) != EOF) {
        if (length == room)
            line = resized(line, room = 2 * room + 256);
        if (character == '\n') {
            line[length] = '\0';
            return line;
        }
        line[length++] = (char)character;
    }
    free(line);
    return NULL;
}

/* c89 sees nothing that is still in the buffer. */
static void end_line(void)
{
    putchar('\n');
    fflush(stdout);
}

static void send_ready(void)
{
    printf("{\"type\":\"ready\",\"protocol\":1,\"roles\":[\"lex\"],"
           "\"contract_versions\":{\"lex\":1}}");
    end_line();
}

static void send_report(const struct token *token, long position)
{
    char *message = resized(NULL, strlen(token->message) + (size_t)token->detail_length + 1);

    sprintf(message, token->message, token->detail_length, token->detail);
    printf("{\"type\":\"report\",\"diagnostic\":{\"kind\":\"error\",\"code\":\"%s\","
           "\"position\":%ld,\"message\":", token->code, position);
    json_write_bytes(message, strlen(message));
    printf("}}");
    end_line();
    free(message);
}

static void send_decline(const char *reason)
{
    printf("{\"type\":\"decline\",\"reason\":\"%s\"}", reason);
    end_line();
}

static void send_answer(struct scanner scanner)
{
    struct token token;
    const char *separator = "";

    printf("{\"type\":\"answer\",\"document\":{\"format\":1,\"contract\":\"lex.LexAnswer\","
           "\"version\":1,\"body\":{\"tokens\":[");
    while (next_token(&scanner, &token)) {
        if (token.kind == NULL)
            continue;
        printf("%s{\"kind\":\"%s\",\"position\":%ld,\"text\":",
               separator, token.kind, (long)(token.text - scanner.start));
        json_write_bytes(token.text, token.length);
        putchar('}');
        separator = ",";
    }
    printf("]}}}");
    end_line();
}

static int is_ascii(const struct token *token)
{
    size_t index;

    for (index = 0; index < token->length; index++)
        if ((unsigned char)token->text[index] > '~')
            return 0;
    return 1;
}

/* Errors must be sent before the answer's line begins, so the text is scanned twice. */
static void lex(const struct scanner *at_start)
{
    struct scanner scanner = *at_start;
    struct token token;

    while (next_token(&scanner, &token)) {
        if (token.kind != NULL)
            continue;
        if (!is_ascii(&token)) {
            /* The built-in has Unicode's tables, and can say "curly quote" or "en dash". */
            send_decline("a bad token is not in ASCII");
            return;
        }
        send_report(&token, (long)(token.text - scanner.start));
    }
    send_answer(*at_start);
}

static void serve(const char *request)
{
    const char *body = json_member(json_member(request, "document"), "body");
    const char *standard = json_member(json_member(body, "dialect"), "standard");
    const char *quoted = json_member(body, "text");
    struct scanner scanner;
    size_t length;
    char *text;

    if (quoted == NULL)
        die("that is not a request for lex");
    text = resized(NULL, strlen(quoted));
    length = json_read_bytes(quoted, text);
    text[length] = '\0';

    scanner.start = scanner.next = text;
    scanner.end = text + length;
    scanner.has_extended_keywords = !json_is(standard, "c89");
    lex(&scanner);
    free(text);
}

int main(void)
{
    char *line;

    while ((line = read_line()) != NULL) {
        if (json_is(json_member(line, "type"), "hello"))
            send_ready();
        else
            serve(line);
        free(line);
    }
    return EXIT_SUCCESS;
}
