/* Text processing: substring search, wildcards, edit distance, word wrap and Base64. */
#include <ctype.h>
#include <string.h>
#include "bench.h"

#define TEXT_SIZE 100000
#define SAMPLE 400
#define LINE_WIDTH 60

static char text[TEXT_SIZE + 1], output[2 * TEXT_SIZE];

static void make_text(void)
{
    static const char letters[] = "eeeettaaoinshrdlu   ";
    int i;
    for (i = 0; i < TEXT_SIZE; i++)
        text[i] = letters[random_below(sizeof letters - 1)];
}

/* Horspool's algorithm. */
static int count_occurrences(const char *needle)
{
    int skips[256], length = strlen(needle), count = 0, at, i;
    for (i = 0; i < 256; i++)
        skips[i] = length;
    for (i = 0; i < length - 1; i++)
        skips[(unsigned char)needle[i]] = length - 1 - i;
    for (at = 0; at + length <= TEXT_SIZE; at += skips[(unsigned char)text[at + length - 1]]) {
        for (i = length - 1; i >= 0 && text[at + i] == needle[i]; i--)
            continue;
        count += i < 0;
    }
    return count;
}

/* Whether the line at `line` fits a pattern with ? and *. */
static int matches(const char *pattern, const char *line)
{
    for (; *pattern; pattern++, line++) {
        if (*pattern == '*') {
            while (!matches(pattern + 1, line))
                if (*line++ == '\n')
                    return 0;
            return 1;
        }
        if (*line == '\n' || (*pattern != '?' && *pattern != *line))
            return 0;
    }
    return *line == '\n';
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int edit_distance(const char *first, const char *second)
{
    int row[SAMPLE + 1], i, j;
    for (j = 0; j <= SAMPLE; j++)
        row[j] = j;
    for (i = 1; i <= SAMPLE; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (j = 1; j <= SAMPLE; j++) {
            int replaced = diagonal + (first[i - 1] != second[j - 1]);
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[SAMPLE];
}

static void wrap_and_capitalise(const char *from, char *to)
{
    char *line = to;
    while (*from) {
        int length = 0;
        while (isalpha((unsigned char)from[length]))
            length++;
        if (length == 0) {
            from++;
            continue;
        }
        if (to > line && to - line + length >= LINE_WIDTH) {
            *to++ = '\n';
            line = to;
        } else if (to > line) {
            *to++ = ' ';
        }
        *to++ = toupper((unsigned char)*from++);
        while (--length > 0)
            *to++ = *from++;
    }
    strcpy(to, "\n");
}

static void encode_base64(const unsigned char *from, int groups, char *to)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; groups > 0; groups--, from += 3) {
        int bits = from[0] << 16 | from[1] << 8 | from[2], shift;
        for (shift = 18; shift >= 0; shift -= 6)
            *to++ = digits[bits >> shift & 63];
    }
    *to = '\0';
}

static void process_text(void)
{
    static const char *const needles[] = {"the", "state", "neither", "a tea"};
    const char *at;
    int i;
    make_text();
    for (i = 0; i < 4; i++) {
        record(count_occurrences(needles[i]));
        record(edit_distance(text + i * SAMPLE, text + (i + 1) * SAMPLE));
    }
    wrap_and_capitalise(text, output);
    for (at = output; *at; at = strchr(at, '\n') + 1)
        record(matches("*T?e*a*s?", at) + 2 * matches("E* A*", at));
    encode_base64((const unsigned char *)text, TEXT_SIZE / 3, output);
    for (at = output; *at; at++)
        record(*at);
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, process_text);
}
