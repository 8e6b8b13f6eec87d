# The other side of the calls in calls.c, written from the System V AMD64 ABI.
        .text
        .globl peer_spread, peer_mixed, peer_large, peer_misalignment, peer_guard

# Weighs eight integers, the last two of which are on the stack.
peer_spread:
        mov %rdi, %rax
        .irp next, %rsi, %rdx, %rcx, %r8, %r9, 8(%rsp), 16(%rsp)
        imul $3, %rax
        add \next, %rax
        .endr
        # No caller may rely on these.
        .irp scratch, %rdi, %rsi, %rdx, %rcx, %r8, %r9, %r10, %r11
        mov $-1, \scratch
        .endr
        ret

# Doubles the double, and adds 1 to the int.
peer_mixed:
        addsd %xmm0, %xmm0
        lea 1(%rdi), %eax
        ret

# Reverses three longs, and spoils its own copy of the first.
peer_large:
        .irp offset, 0, 8, 16
        mov 8+\offset(%rsp), %rax
        mov %rax, 16-\offset(%rdi)
        .endr
        movq $0, 8(%rsp)
        mov %rdi, %rax
        ret

peer_misalignment:
        lea 8(%rsp), %rax
        and $15, %eax
        ret

# Gives function(3), or -1 if that changed a register that it had to keep.
peer_guard:
        .irp kept, %rbx, %rbp, %r12, %r13, %r14, %r15
        push \kept
        mov $0x5a5a5a5a, \kept
        .endr
        push %rdi
        mov $3, %edi
        call *(%rsp)
        pop %rdi
        mov $-1, %rdx
        .irp kept, %r15, %r14, %r13, %r12, %rbp, %rbx
        cmp $0x5a5a5a5a, \kept
        cmovne %rdx, %rax
        pop \kept
        .endr
        ret

        .section .note.GNU-stack, "", @progbits
