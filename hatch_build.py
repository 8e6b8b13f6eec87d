"""Compiles the contracts and the hot modules with mypyc, for a wheel.

The sources are copied to a staging folder as the package `c89` and built there as one group. The
results go into the wheel only if all of it built; otherwise the wheel is plain Python.

With them goes a bundle of the bytecode of the plain modules that a compile imports. One file is
read sooner than a hundred, and does not depend on the installer to make bytecode.
"""

from __future__ import annotations

import marshal
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_FOLDERS = ("contracts", "core", "plugins")
_COMPILED = (
    "contracts/*.py",
    "contracts/checkers/**/*.py",
    "core/kit/**/*.py",
    "core/host/reports.py",
    "core/host/session.py",
    "plugins/**/*.py",
)
# pluggy cannot mark a compiled function, and the rest work by introspection or are never hot.
_INTERPRETED = (
    "__init__.py",
    "generate.py",
    "hooks.py",
    "host.py",
    "llvmlite_calls.py",
    "model.py",
    "snapshot.py",
)
# Python loads a table of constants faster from bytecode than compiled code can build it.
# An agent or a verifier spends its time waiting.
_INTERPRETED_PATHS = (
    "kit/verifying/*.py",
    "parse_lark/table.py",
    "*_agent/*.py",
    "*_agent/*/*.py",
)
_BUNDLED = (
    "contracts/*.py",
    "core/*.py",
    "core/driver/**/*.py",
    "core/host/*.py",
    "core/kit/**/__init__.py",
    "plugins/**/__init__.py",
    "plugins/parse_lark/table.py",
)

# setuptools compiles one extension's files one after another; they are many, so share them out.
_SETUP = """
import os
from concurrent.futures import ThreadPoolExecutor
from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

class ParallelBuild(build_ext):
    def build_extensions(self):
        serial = self.compiler.compile
        def parallel(sources, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return [made[0] for made in pool.map(lambda one: serial([one], **options), sources)]
        self.compiler.compile = parallel
        self.parallel = True
        super().build_extensions()

modules = mypycify(
    {modules!r}, opt_level="1", debug_level="0", multi_file=True, group_name="c89.native"
)
# With a dotted group name, mypyc writes its headers where its own C files do not look.
modules[0].include_dirs.append("build/c89")
# Each module is a stub that calls into the group. With two segments, not four, it loads sooner.
for stub in modules[1:]:
    stub.extra_link_args = [*stub.extra_link_args, "-Wl,-z,noseparate-code"]
setup(name="c89", packages=[], ext_modules=modules, cmdclass={{"build_ext": ParallelBuild}})
"""


def write_bundle(package: Path) -> Path:
    """An index and then the modules' bytecode, as `c89/__init__.py` reads them."""
    index: dict[str, tuple[str, int]] = {}
    bytecode = b""
    for path in sorted({path for pattern in _BUNDLED for path in package.glob(pattern)}):
        if path.with_suffix(EXTENSION_SUFFIXES[0]).exists():
            continue
        file = str(path.relative_to(package.parent))
        ending = "/__init__.py" if path.name == "__init__.py" else ".py"
        code = compile(path.read_bytes(), file, "exec", dont_inherit=True, optimize=0)
        bytecode = marshal.dumps(code) + bytecode
        index[file.removesuffix(ending).replace("/", ".")] = (ending, -len(bytecode))
    bundle = package / f"bundle.{sys.implementation.cache_tag}"
    bundle.write_bytes(marshal.dumps(index) + bytecode)
    return bundle


class MypycHook(BuildHookInterface):
    staging: Path | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get("C89_PURE", "0") not in ("", "0"):
            return
        self.staging = Path(tempfile.mkdtemp(prefix="c89-build-"))
        failure = self._compile(self.staging)
        if failure:
            self.app.display_warning(f"{failure}\nmypyc failed, so c89 will run as plain Python.")
            return
        for made in (*self.staging.glob("c89/**/*.so"), write_bundle(self.staging / "c89")):
            build_data["force_include"][str(made)] = str(made.relative_to(self.staging))
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.staging is not None:
            shutil.rmtree(self.staging)

    def _compile(self, staging: Path) -> str:
        """Build in place, and return the end of the log if that fails."""
        package = staging / "c89"
        for folder in _FOLDERS:
            shutil.copytree(
                Path(self.root, folder),
                package / folder,
                ignore=shutil.ignore_patterns("__pycache__"),
            )
        (package / "__init__.py").touch()
        modules = sorted(
            str(path.relative_to(staging))
            for pattern in _COMPILED
            for path in package.glob(pattern)
            if path.name not in _INTERPRETED and not any(map(path.match, _INTERPRETED_PATHS))
        )
        # Only what is compiled has to type-check here, and the build has none of c89's libraries.
        arguments = ["--follow-imports=silent", "--ignore-missing-imports", *modules]
        (staging / "setup.py").write_text(_SETUP.format(modules=arguments))
        process = subprocess.run(
            [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"],
            cwd=staging,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        return "" if process.returncode == 0 else process.stdout[-4000:] or "(no output)"
