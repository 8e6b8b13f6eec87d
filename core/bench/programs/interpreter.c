/* Compiles a tiny language to stack code by recursive descent, and runs it in a switch loop.
   Variables are letters; `@ test { }` loops, `? test { }` branches and `! value;` reports. */
#include <ctype.h>
#include <string.h>
#include "bench.h"

enum opcode { PUSH, LOAD, STORE, JUMP, JUMP_UNLESS, REPORT, HALT,
              LESS, EQUAL, ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER };

struct instruction { enum opcode opcode; int operand; };
struct compiler { const char *next; struct instruction code[256]; int length; };

static const char operators[] = "<=+-*/%";
static const int precedences[] = {1, 1, 2, 2, 3, 3, 3};

static const char *const scripts[] = {
    /* Steps of the Collatz sequence. */
    "n = 1; t = 0; @ n < 700 { x = n + s; @ 1 < x {"
    "  o = x % 2; ? o { x = 3 * x + 1; } ? o = 0 { x = x / 2; } t = t + 1; } n = n + 1; } ! t;",
    /* Primes, by trial division. */
    "n = s + 2; c = 0; @ n < s + 3000 { d = 2; p = 1;"
    "  @ p * (d * d < n + 1) { ? n % d = 0 { p = 0; } d = d + 1; } c = c + p; n = n + 1; } ! c;",
    /* Greatest common divisors. */
    "i = 1; t = 0; @ i < 4000 { a = i * 7919; b = s + 104729 - i;"
    "  @ b { r = a % b; a = b; b = r; } t = t + a; i = i + 1; } ! t;"
};

static int peek(struct compiler *compiler)
{
    while (*compiler->next == ' ')
        compiler->next++;
    return *compiler->next;
}

static int accept(struct compiler *compiler, int symbol)
{
    if (peek(compiler) != symbol)
        return 0;
    compiler->next++;
    return 1;
}

static int emit(struct compiler *compiler, enum opcode opcode, int operand)
{
    compiler->code[compiler->length].opcode = opcode;
    compiler->code[compiler->length].operand = operand;
    return compiler->length++;
}

static void expression(struct compiler *compiler, int weakest)
{
    const char *found;
    if (accept(compiler, '(')) {
        expression(compiler, 1);
        require(accept(compiler, ')'), "a closing parenthesis");
    } else if (isdigit(peek(compiler))) {
        char *end;
        emit(compiler, PUSH, (int)strtol(compiler->next, &end, 10));
        compiler->next = end;
    } else {
        emit(compiler, LOAD, *compiler->next++ - 'a');
    }
    while ((found = strchr(operators, peek(compiler))) != NULL) {
        int index = found - operators;
        if (precedences[index] < weakest)
            break;
        compiler->next++;
        expression(compiler, precedences[index] + 1);
        emit(compiler, (enum opcode)(LESS + index), 0);
    }
}

static void statement(struct compiler *compiler)
{
    int first = peek(compiler), start = compiler->length;
    compiler->next++;
    if (first == '@' || first == '?') {
        int branch;
        expression(compiler, 1);
        branch = emit(compiler, JUMP_UNLESS, 0);
        require(accept(compiler, '{'), "a block");
        while (!accept(compiler, '}'))
            statement(compiler);
        if (first == '@')
            emit(compiler, JUMP, start);
        compiler->code[branch].operand = compiler->length;
        return;
    }
    require(first == '!' || accept(compiler, '='), "an assignment");
    expression(compiler, 1);
    emit(compiler, first == '!' ? REPORT : STORE, first - 'a');
    require(accept(compiler, ';'), "a semicolon");
}

static void execute(const struct instruction *code, long *variables)
{
    long stack[32], *top = stack;
    const struct instruction *next = code;
    for (;;) {
        const struct instruction *current = next++;
        switch (current->opcode) {
        case PUSH: *++top = current->operand; break;
        case LOAD: *++top = variables[current->operand]; break;
        case STORE: variables[current->operand] = *top--; break;
        case JUMP: next = code + current->operand; break;
        case JUMP_UNLESS: if (!*top--) next = code + current->operand; break;
        case REPORT: record(*top--); break;
        case HALT: return;
        case LESS: top--; top[0] = top[0] < top[1]; break;
        case EQUAL: top--; top[0] = top[0] == top[1]; break;
        case ADD: top--; top[0] += top[1]; break;
        case SUBTRACT: top--; top[0] -= top[1]; break;
        case MULTIPLY: top--; top[0] *= top[1]; break;
        case DIVIDE: top--; top[0] /= top[1]; break;
        case REMAINDER: top--; top[0] %= top[1]; break;
        }
    }
}

static void run_scripts(void)
{
    size_t i;
    for (i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        struct compiler compiler;
        long variables[26] = {0};
        compiler.next = scripts[i];
        compiler.length = 0;
        while (peek(&compiler))
            statement(&compiler);
        emit(&compiler, HALT, 0);
        variables['s' - 'a'] = random_below(1000);
        execute(compiler.code, variables);
    }
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, run_scripts);
}
