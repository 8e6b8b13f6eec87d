"""A Python environment for a test to install into, which has the c89 under test."""

import os
import sys
import sysconfig
import venv

from tests.support import run_ok


def activate_new_environment(project):
    """As `. bin/activate` would. It sees our packages, but what pip installs stays in it."""
    folder = project.folder / ".venv"
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    site = run_ok(python, "-c", where).strip()
    ours = sysconfig.get_path("purelib")
    project.write(f"{site}/under_test.pth", f"import site; site.addsitedir({ours!r})\n")
    script = os.path.join(os.path.dirname(sys.executable), "c89")
    project.write(".venv/bin/c89", f'#!/bin/sh\nexec "{python}" "{script}" "$@"\n').chmod(0o755)
    project.environment["PATH"] = f"{python.parent}{os.pathsep}{project.environment['PATH']}"
    project.environment["VIRTUAL_ENV"] = str(folder)
