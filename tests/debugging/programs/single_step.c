/* For gcc. Runs `run_every_frame` an instruction at a time, and unwinds to `main` from each.
   The unwinder must always find there the stack and the registers that the call began with. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>
#include <unwind.h>

#define TRAP_FLAG 0x100

void run_every_frame(void);

static const int preserved[] = {3, 6, 12, 13, 14, 15};
static unsigned long return_address, expected[7], found[7];
static volatile int steps, wrong;

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused)
{
    int i;
    if (_Unwind_GetIP(frame) != return_address)
        return _URC_NO_REASON;
    for (i = 0; i < 6; i++)
        found[i] = _Unwind_GetGR(frame, preserved[i]);
    found[6] = _Unwind_GetCFA(frame);
    return _URC_END_OF_STACK;
}

static void on_trap(int signal, siginfo_t *info, void *context)
{
    greg_t *now = ((ucontext_t *)context)->uc_mcontext.gregs;
    now[REG_EFL] |= TRAP_FLAG;
    if (now[REG_RIP] == (greg_t)run_every_frame) {
        unsigned long at_entry[] = {now[REG_RBX], now[REG_RBP], now[REG_R12], now[REG_R13],
                                    now[REG_R14], now[REG_R15], now[REG_RSP] + 8};
        memcpy(expected, at_entry, sizeof expected);
        return_address = *(unsigned long *)now[REG_RSP];
    }
    if (now[REG_RIP] == (greg_t)return_address) {
        now[REG_EFL] &= ~TRAP_FLAG;
    } else if (return_address) {
        memset(found, 0, sizeof found);
        _Unwind_Backtrace(visit, 0);
        steps++;
        wrong += memcmp(found, expected, sizeof found) != 0;
    }
}

int main(void)
{
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
    sigaction(SIGTRAP, &action, 0);
    raise(SIGTRAP);
    run_every_frame();
    printf("%d %d\n", steps, wrong);
    return 0;
}
