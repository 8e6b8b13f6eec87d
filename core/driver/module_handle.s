# A start file. atexit() and its kin name the caller's module by the word __dso_handle, so that
# dlclose() can run a shared library's handlers before their code is gone.

	.section .data.rel.local,"aw"
	.balign	8
	.globl	__dso_handle
	.hidden	__dso_handle
	.type	__dso_handle, @object
	.size	__dso_handle, 8
__dso_handle:
	.quad	__dso_handle

	.text
	.weak	__cxa_finalize
.Lfinalize:
	.cfi_startproc
	movq	__cxa_finalize@GOTPCREL(%rip), %rax
	testq	%rax, %rax
	jz	.Lwithout_libc
	movq	__dso_handle(%rip), %rdi
	jmp	*%rax
.Lwithout_libc:
	ret
	.cfi_endproc

	.section .fini_array,"aw"
	.balign	8
	.quad	.Lfinalize

	.section .note.GNU-stack,"",@progbits
