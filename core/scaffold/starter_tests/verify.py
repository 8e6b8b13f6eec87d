import json
import subprocess
import sys
from pathlib import Path

PLUGIN = "starter"

CASES = {
    "refused.c": "int n = ; /* verify: refuse */\n",
    "right.c": "int main(void) { return 0; }\n",
    "right.out": "",
    "wrong.c": "int main(void) { return 3; }\n",
    "wrong.out": "",
}


def test_each_case_gets_its_verdict(tmp_path: Path) -> None:
    for name, text in CASES.items():
        (tmp_path / name).write_text(text)
    words = ["verify", f"--plugins={PLUGIN}", "--json", "report.json", "."]
    subprocess.run([sys.executable, "-m", "c89", *words], cwd=tmp_path, check=False)
    report = json.loads((tmp_path / "report.json").read_text())
    assert [(case["verdict"], case["reason"]) for case in report["cases"]] == [
        ("pass", ""),
        ("pass", ""),
        ("fail", "the exit status is 3, and should be 0"),
    ]
