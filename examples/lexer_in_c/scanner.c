#include "scanner.h"

#include <stdio.h>
#include <string.h>

#define OCTAL_DIGITS "01234567"
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static const char *const KEYWORDS[] = {
    "auto", "break", "case", "char", "const", "continue", "default", "do", "double", "else",
    "enum", "extern", "float", "for", "goto", "if", "int", "long", "register", "return", "short",
    "signed", "sizeof", "static", "struct", "switch", "typedef", "union", "unsigned", "void",
    "volatile", "while",
    "__builtin_offsetof", "__builtin_va_arg", "__builtin_va_copy", "__builtin_va_end",
    "__builtin_va_start", "_Bool", "__alignof", "__alignof__", "__attribute", "__attribute__",
    "__const", "__const__", "__extension__", "__inline", "__inline__", "__restrict",
    "__restrict__", "__signed", "__signed__", "__typeof", "__typeof__", "__volatile",
    "__volatile__", NULL
};
static const char *const EXTENDED_KEYWORDS[] = {"inline", "restrict", "typeof", NULL};

/* The longest come first. */
static const char *const PUNCTUATORS[] = {
    "...", "<<=", ">>=",
    "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "(", ")", "[", "]", "{", "}", ",", ";", "~", "?", ":", ".",
    "+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "=", "!", NULL
};

static const char *const FLOATING_SUFFIXES[] = {"", "f", "F", "l", "L", NULL};
static const char *const LONG_SUFFIXES[] = {"", "l", "L", "ll", "LL", NULL};

/* Characters */

static int is_one_of(int character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static const char *skip_all(const char *at, const char *set)
{
    while (is_one_of(*at, set))
        at++;
    return at;
}

static const char *skip_one(const char *at, const char *set)
{
    return at + is_one_of(*at, set);
}

static int starts_with(const char *at, const char *prefix)
{
    return *at == *prefix && strncmp(at, prefix, strlen(prefix)) == 0;
}

static int is_listed(const char *start, const char *end, const char *const *list)
{
    size_t length = (size_t)(end - start);

    for (; *list != NULL; list++)
        if (strncmp(*list, start, length) == 0 && (*list)[length] == '\0')
            return 1;
    return 0;
}

static const char *end_of_line(const struct scanner *scanner, const char *at)
{
    const char *newline = memchr(at, '\n', (size_t)(scanner->end - at));

    return newline != NULL ? newline : scanner->end;
}

/* Faults */

static void refuse(struct token *token, const char *code, const char *message)
{
    token->code = code;
    token->message = message;
}

static void set_detail(struct token *token, const char *start, const char *end)
{
    token->detail = start;
    token->detail_length = (int)(end - start);
}

static void refuse_stray(struct token *token, const char *start, const char *end)
{
    refuse(token, "stray-character", "stray '%.*s' in program");
    set_detail(token, start, end);
}

/* Constants */

static int is_integer_suffix(const char *start, const char *end)
{
    if (start < end && is_one_of(*start, "uU"))
        start++;
    else if (start < end && is_one_of(end[-1], "uU"))
        end--;
    return is_listed(start, end, LONG_SUFFIXES);
}

static int is_imaginary(const char *start, const char *end)
{
    const char *unit = skip_one(skip_all(start, DIGITS ".eE+-"), "fFlL");

    return unit < end && is_one_of(*unit, "ij") && skip_one(unit + 1, "fFlL") == end;
}

static void judge_integer(struct token *token, const char *digits_end, const char *end)
{
    const char *octal_end = skip_all(token->text, OCTAL_DIGITS);

    if (*token->text == '0' && octal_end < digits_end && is_one_of(*octal_end, "89")) {
        refuse(token, "invalid-number", "invalid digit \"%.*s\" in octal constant");
        set_detail(token, octal_end, octal_end + 1);
    } else if (!is_integer_suffix(digits_end, end)) {
        refuse(token, "invalid-number", "invalid suffix \"%.*s\" on integer constant");
        set_detail(token, digits_end, end);
    } else {
        token->kind = "integer";
    }
}

static void judge_floating(struct token *token, int is_hexadecimal, const char *end)
{
    const char *significand = token->text + (is_hexadecimal ? 2 : 0);
    const char *exponent = skip_all(significand, is_hexadecimal ? HEX_DIGITS "." : DIGITS ".");
    int has_exponent = is_one_of(*exponent, is_hexadecimal ? "pP" : "eE");
    const char *suffix = has_exponent ? skip_all(skip_one(exponent + 1, "+-"), DIGITS) : exponent;
    const char *at, *fault = NULL;
    int points = 0;

    for (at = significand; at < exponent; at++)
        points += *at == '.';
    if (points > 1)
        fault = "too many decimal points in number";
    else if (exponent - significand == points)
        fault = "no digits in hexadecimal floating constant";
    else if (is_hexadecimal && !has_exponent)
        fault = "hexadecimal floating constants require an exponent";
    else if (has_exponent && !is_one_of(suffix[-1], DIGITS))
        fault = "exponent has no digits";
    else if (!is_listed(suffix, end, FLOATING_SUFFIXES))
        fault = "invalid suffix \"%.*s\" on floating constant";

    if (fault != NULL) {
        refuse(token, "invalid-number", fault);
        set_detail(token, suffix, end);
    } else {
        token->kind = "floating";
    }
}

static void judge_number(struct token *token, const char *end)
{
    const char *start = token->text;
    int has_prefix = start[0] == '0' && is_one_of(start[1], "xX");
    const char *digits_end = has_prefix ? skip_all(start + 2, HEX_DIGITS) : skip_all(start, DIGITS);

    if (start[0] == '0' && is_one_of(start[1], "bB") && is_one_of(start[2], "01"))
        refuse(token, "unsupported-feature", "binary constants are not supported");
    else if (is_imaginary(start, end))
        refuse(token, "unsupported-feature", "imaginary constants are not supported");
    else if (is_one_of(*digits_end, has_prefix ? ".pP" : ".eE"))
        judge_floating(token, has_prefix, end);
    else if (has_prefix && digits_end == start + 2)
        judge_integer(token, start + 1, end); /* 0, with a suffix that starts with x */
    else
        judge_integer(token, digits_end, end);
}

/* Tokens. Each function says what the token is, and returns where it ends. */

/* A constant must be a whole preprocessing number (6.1.8), so 0xe+1 is not a sum. */
static const char *scan_number(struct token *token)
{
    const char *end = token->text + 1;

    while (is_one_of(*end, DIGITS LETTERS ".")
           || (is_one_of(*end, "+-") && is_one_of(end[-1], "eEpP")))
        end++;
    judge_number(token, end);
    return end;
}

static const char *scan_word(const struct scanner *scanner, struct token *token)
{
    const char *end = skip_all(token->text, LETTERS DIGITS);
    int is_keyword = is_listed(token->text, end, KEYWORDS)
        || (scanner->has_extended_keywords && is_listed(token->text, end, EXTENDED_KEYWORDS));

    token->kind = is_keyword ? "keyword" : "identifier";
    return end;
}

/* What the escape sequences mean is left to a later role. */
static const char *scan_literal(const struct scanner *scanner, struct token *token)
{
    const char *quote = skip_one(token->text, "L");
    const char *at = quote + 1;

    if (starts_with(quote, "''")) {
        refuse(token, "empty-character", "empty character constant");
        return quote + 2;
    }
    for (; at < scanner->end && *at != '\n'; at++) {
        if (*at == *quote) {
            token->kind = *quote == '"' ? "string" : "character";
            return at + 1;
        }
        if (*at == '\\' && at + 1 < scanner->end && at[1] != '\n')
            at++;
    }
    refuse(token, "unterminated-literal", "missing terminating %.*s character");
    set_detail(token, quote, quote + 1);
    return at;
}

static int is_pragma(const char *hash)
{
    const char *name = skip_all(hash + 1, " \t");

    return starts_with(name, "pragma") && !is_one_of(name[strlen("pragma")], LETTERS DIGITS);
}

static const char *scan_pragma(const struct scanner *scanner, struct token *token)
{
    const char *indent = token->text;

    while (indent > scanner->start && is_one_of(indent[-1], " \t"))
        indent--;
    if (indent == scanner->start || indent[-1] == '\n')
        token->kind = "pragma";
    else
        refuse_stray(token, token->text, token->text + 1);
    return end_of_line(scanner, token->text);
}

static const char *scan_stray(struct token *token)
{
    const char *start = token->text;
    const char *end = start + (starts_with(start, "##") ? 2 : 1);
    unsigned byte = (unsigned char)*start;

    if (byte == '$') {
        refuse(token, "unsupported-feature", "'$' in identifiers is not supported");
        return skip_all(start, LETTERS DIGITS "$");
    }
    if (byte == '\\' && is_one_of(start[1], "uU") && strspn(start + 2, HEX_DIGITS) >= 4)
        refuse(token, "unsupported-feature",
               "non-ASCII characters in identifiers are not supported");
    else if (byte < ' ' || byte > '~')
        refuse_stray(token, token->octal, token->octal + sprintf(token->octal, "\\%o", byte));
    else
        refuse_stray(token, start, end);
    return end;
}

static const char *scan(const struct scanner *scanner, struct token *token)
{
    const char *start = token->text;
    const char *const *punctuator;

    if (is_one_of(*skip_one(start, "L"), "\"'"))
        return scan_literal(scanner, token);
    if (is_one_of(*start, LETTERS))
        return scan_word(scanner, token);
    if (is_one_of(*skip_one(start, "."), DIGITS))
        return scan_number(token);
    if (*start == '#' && is_pragma(start))
        return scan_pragma(scanner, token);
    for (punctuator = PUNCTUATORS; *punctuator != NULL; punctuator++) {
        if (starts_with(start, *punctuator)) {
            token->kind = "punctuator";
            return start + strlen(*punctuator);
        }
    }
    return scan_stray(token);
}

int next_token(struct scanner *scanner, struct token *token)
{
    token->text = skip_all(scanner->next, " \t\n\r\f\v");
    if (token->text == scanner->end)
        return 0;
    token->kind = NULL;
    set_detail(token, token->text, token->text);
    scanner->next = scan(scanner, token);
    token->length = (size_t)(scanner->next - token->text);
    return 1;
}
