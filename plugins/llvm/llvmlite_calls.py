"""LLVM's text IR → assembly. This is the only module that imports llvmlite."""

from __future__ import annotations

from typing import Final

from llvmlite import binding  # type: ignore[import-untyped]

_OLDEST_LLVM: Final = 22
_HIGHEST_LEVEL: Final = 3

if binding.llvm_version_info[0] < _OLDEST_LLVM:
    raise ImportError(f"the one installed has an LLVM older than {_OLDEST_LLVM}")


def compile_to_assembly(text: str, triple: str, level: int) -> str:
    level = min(level, _HIGHEST_LEVEL)
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(triple).create_target_machine(
        cpu="x86-64", opt=level, reloc="pic", codemodel="small"
    )
    header = f'target datalayout = "{machine.target_data}"\ntarget triple = "{triple}"\n'
    # A context of its own keeps one module from leaving a trace in the next.
    with binding.parse_assembly(header + text, binding.create_context()) as module:
        module.verify()
        tuning = binding.create_pipeline_tuning_options(speed_level=level)
        builder = binding.create_pass_builder(machine, tuning)
        builder.getModulePassManager().run(module, builder)
        return str(machine.emit_assembly(module))
