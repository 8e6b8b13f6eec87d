"""Other compilers' and linkers' flags: which can be let by, and which must be refused.

A flag is harmless if a correct program means the same without it. It may permit, forbid or tune an
optimisation, harden a program against its own faults, or ask for what c89 does anyway. In these
lists, a final `*` stands for any ending.
"""

from __future__ import annotations

_HARMLESS = """
    -pipe --pipe -pass-exit-codes -no-canonical-prefixes -no-integrated-cpp -static-libgcc
    -shared-libgcc --param=* --sysroot= --sysroot=/
    -gz -gz=* -gno-* -gstrict-dwarf -gdwarf32 -gcolumn-info -grecord-gcc-switches -gpubnames
    -ggnu-pubnames -gstatement-frontiers -gvariable-location-views -ginline-points
    -m64 -march=* -mtune=* -mcpu=* -mfpmath=sse -mcmodel=small -mabi=sysv -masm=att -m80387
    -mhard-float -mlong-double-80 -m128bit-long-double -mred-zone -mieee-fp -mtls-dialect=*
    -msse -msse2 -mprefer-* -mbranch-cost=* -mstringop-strategy=* -mno-ms-bitfields
    -fsigned-bitfields -fno-unsigned-bitfields -freg-struct-return -fexcess-precision=*
    -finput-charset=UTF-8 -finput-charset=utf-8 -fexec-charset=UTF-8 -fexec-charset=utf-8
    -ftrivial-auto-var-init=uninitialized -fbuiltin-* -ftabstop=*
"""

# Each of these is harmless after -f and after -fno-.
_HARMLESS_FEATURES = """
    aggressive-loop-optimizations align-* allocation-dce allow-store-data-races analyzer* asm
    associative-math asynchronous-unwind-tables auto-inc-dec bit-tests branch-count-reg
    caller-saves canonical-system-headers cf-protection* code-hoisting
    combine-stack-adjustments compare-elim conserve-stack cprop-registers crossjumping cse-* cx-*
    data-sections dce debug-types-section defer-pop delete-* devirtualize* dollars-in-identifiers
    dse dwarf2-cfi-asm early-inlining eliminate-unused-debug-* exceptions expensive-optimizations
    fast-math fat-lto-objects finite-loops finite-math-only float-store forward-propagate
    fp-contract=* function-cse function-sections gcse* gnu-unique graphite* guess-branch-probability
    harden-* hoist-adjacent-loads ident if-conversion* indirect-inlining inline inline-* ipa-* ira-*
    isolate-erroneous-paths-* ivopts jump-tables keep-static-consts lifetime-dse*
    live-range-shrinkage loop-* lra-remat lto lto=* lto-* math-errno merge-all-constants
    merge-constants merge-debug-strings message-length=* modulo-sched* move-loop-*
    optimize-* partial-inlining pch-preprocess peel-loops peephole* permissive
    plt predictive-commoning prefetch-loop-arrays printf-return-value random-seed=* reciprocal-math
    record-gcc-switches ree rename-registers reorder-* rerun-cse-after-loop sched* sel-sched-*
    selective-scheduling* semantic-interposition show-column shrink-wrap* signed-zeros
    simd-cost-model=* split-ivs-in-unroller split-loops split-paths split-wide-types* ssa-*
    stack-check stack-check=* stack-clash-protection stack-protector* stack-reuse=* stdarg-opt
    store-merging strict-flex-arrays* strict-volatile-bitfields thread-jumps tls-model=*
    toplevel-reorder tracer track-macro-expansion* trapping-math tree-* unit-at-a-time unroll-*
    unsafe-loop-optimizations unsafe-math-optimizations unswitch-loops unwind-tables
    use-linker-plugin var-tracking* variable-expansion-in-unroller vect-cost-model=* verbose-asm
    visibility-inlines-hidden web whole-program working-directory wrapv-pointer
    zero-call-used-regs=* zero-initialized-in-bss
"""

# And each of these after -m and after -mno-. c89 uses no instruction later than SSE2.
_HARMLESS_MACHINE_FEATURES = """
    3dnow* abm accumulate-outgoing-args adx aes align-stringops avx* bmi bmi2 cld clflushopt clwb
    crc32 cx16 f16c fma fma4 fsgsbase fxsr gfni inline-all-stringops lzcnt mmx movbe
    omit-leaf-frame-pointer pclmul popcnt prfchw push-args rdrnd rdseed recip* rtm sahf sha shstk
    sse3 sse4* ssse3 tbm vaes vpclmulqdq vzeroupper xop xsave*
"""

# Why each is refused. The -fno- form of one that starts with -f asks for nothing, and is harmless.
_REFUSED = {
    "c89 compiles only for x86-64 and its usual ABI": """
        -m32 -m16 -mx32 -mabi=* -mcmodel=* -mfpmath=* -mlong-double-* -mno-red-zone -mno-sse
        -mno-sse2 -mno-80387 -msoft-float -mgeneral-regs-only -mregparm=* -mstackrealign
        -mpreferred-stack-boundary=* -masm=* -fpcc-struct-return -fleading-underscore -ffixed-*
        -fcall-saved-* -fcall-used-* -fsplit-stack --target=* -target
        """,
    "it would change the layout of types": """
        -fshort-enums -fshort-wchar -fpack-struct -fpack-struct=* -funsigned-bitfields
        -fno-signed-bitfields -fsso-struct=* -malign-double -mms-bitfields
        """,
    "it would change the language": """
        -fopenmp* -fopenacc* -fgnu-tm -fgnu89-inline -fms-extensions -fplan9-extensions
        -fsingle-precision-constant -frounding-math -fsignaling-nans -fnon-call-exceptions
        -fexec-charset=* -finput-charset=* -fwide-exec-charset=* -ftrivial-auto-var-init=*
        -fkeep-inline-functions -fkeep-static-functions -traditional* -trigraphs
        """,
    "c89 cannot instrument code": """
        -fsanitize* -ftrapv --coverage -coverage -fprofile-* -ftest-coverage -pg -p -mfentry
        -finstrument-functions* -fpatchable-function-entry=* -mindirect-branch* -mfunction-return=*
        """,
    "c89 cannot make that output": """
        -C -CC -H -dD -dN -dI -dU -fdirectives-only -save-temps* -fdump-* -fstack-usage -aux-info
        -gsplit-dwarf -gstabs* -gdwarf64 -emit-llvm -dumpspecs -###
        """,
    "c89 finds its tools and headers by itself": "--sysroot* -isysroot* -B* -specs* --specs*",
    "use -iquote": "-I-",
    "use -include": "-imacros*",
    "use -x cpp-output": "-fpreprocessed",
}

LINKER_FLAGS = {
    "--whole-archive": 0,
    "--no-whole-archive": 0,
    "--no-undefined": 0,
    "-soname": 1,
    "-rpath": 1,
    "--rpath": 1,
    "-version-script": 1,
    "-retain-symbols-file": 1,
}
"""ld's flags that libtool gives bare to a compiler it does not know, and how many values follow."""


def is_harmless(word: str) -> bool:
    if _is_listed(word, _HARMLESS):
        return True
    name = word[2:].removeprefix("no-")
    if word.startswith("-m"):
        return _is_listed(name, _HARMLESS_MACHINE_FEATURES)
    if not word.startswith("-f"):
        return False
    is_off = word.startswith("-fno-") and objection_to(f"-f{name}") is not None
    return is_off or _is_listed(name, _HARMLESS_FEATURES)


def objection_to(word: str) -> str | None:
    """Why a flag is not supported, if it is known not to be."""
    return next((why for why, words in _REFUSED.items() if _is_listed(word, words)), None)


def _is_listed(word: str, listing: str) -> bool:
    return any(
        word.startswith(entry[:-1]) if entry[-1] == "*" else word == entry
        for entry in listing.split()
    )
