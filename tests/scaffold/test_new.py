"""`c89 plugins new`: what it makes, and what it refuses."""

import resource
import signal
import tomllib

import pytest

import c89
from c89.contracts.roles import ROLES

ROLE_CHOICES = "gate, preprocess, lex, parse, normalize, symbols, typecheck, declarator, consteval"


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder, and gives its status and its words."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = c89.main(["plugins", "new", *words])
        return status, "".join(capsys.readouterr())

    return run


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def project_table(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["project"]


def test_the_command_makes_a_package_and_says_what_to_do(project):
    printed = project.c89("plugins", "new", "regalloc", "mine").stdout
    assert files_in(project.folder / "mine") == [
        ".gitignore",
        "README.md",
        "example.c",
        "pyproject.toml",
        "src/mine/__init__.py",
        "src/mine/py.typed",
        "tests/test_mine.py",
        "tests/test_mine_conforms.py",
    ]
    assert "pip install -e ./mine\n" in printed
    assert "c89 plugins check mine\n" in printed


def test_pip_is_never_sent_for_a_package(new, tmp_path):
    new("lex", "mine")
    assert project_table(tmp_path / "mine")["dependencies"] == []


@pytest.mark.parametrize("name", ["My-Lexer", "my-lexer", "MY_LEXER"])
def test_the_plugin_keeps_its_spelling_and_the_module_is_plain(new, tmp_path, name):
    assert new("lex", name)[0] == 0
    assert project_table(tmp_path / name)["entry-points"] == {"c89.lex": {name: "my_lexer"}}
    assert (tmp_path / name / "src/my_lexer/__init__.py").exists()
    assert f'PLUGIN = "{name}"' in (tmp_path / name / "tests/test_my_lexer.py").read_text()


def test_a_path_names_the_plugin_by_its_end(new, tmp_path):
    (tmp_path / "my work").mkdir()
    status, printed = new("cfg", "my work/mine/")
    assert status == 0
    assert "pip install -e './my work/mine'\n" in printed
    assert project_table(tmp_path / "my work/mine")["name"] == "mine"


@pytest.mark.parametrize(
    ("words", "hook"),
    [
        (["pass"], "function_pass"),
        (["pass", "--kind=module"], "module_pass"),
        (["pass", "--kind=machine"], "machine_pass"),
        (["pass", "--kind", "allocated"], "allocated_pass"),
        (["module_pass"], "module_pass"),
    ],
)
def test_a_pass_has_a_kind(new, tmp_path, words, hook):
    assert "--passes=default,mine " in new(*words, "mine")[1]
    assert project_table(tmp_path / "mine")["entry-points"] == {"c89.pass": {"mine": "mine"}}
    assert f"def c89_{hook}(" in (tmp_path / "mine/src/mine/__init__.py").read_text()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["lexer", "mine"], f"unknown role 'lexer'; the choices are: {ROLE_CHOICES}"),
        (["pass", "mine", "--kind=ir"], "the kinds are: function, module, machine, allocated"),
        (["lex", "mine", "--kind=module"], "--kind goes only with the role pass"),
        *(
            (["lex", name], "cannot name a plugin")
            for name in ("", ".", "..", "/", "2fast", "a b", "a.py", "a,b", "a-", "_a", "é", "a\n")
        ),
        (["lex", "a" * 65], "at most 64 characters"),
        (["lex", "class"], "'class' is a Python keyword: choose another name, such as my_class"),
        (["lex", "Lambda"], "'Lambda' is 'lambda' to Python, which is a Python keyword"),
        (["lex", "regalloc"], "the name of a role"),
        (["pass", "default"], "the level's own passes"),
        (["lex", "tokenize"], "a module of the standard library"),
        (["lex", "Lex-Lark"], "a built-in plugin"),
        (["pass", "gvn"], "a built-in plugin"),
        (["lex", "hatchling"], "a tool"),
        (["lex", "c89"], "an installed package"),
        (["lex", "lark"], "an installed package"),
        (["lex", "markdown_it"], "an installed module"),
    ],
)
def test_bad_words_are_refused(new, tmp_path, words, complaint):
    status, printed = new(*words)
    assert status == 2
    assert complaint in printed
    assert not any(tmp_path.iterdir())


def test_an_installed_plugins_name_is_refused(project):
    project.install("theirs", ["lex"], "", package="other")
    refusal = project.c89("plugins", "new", "cfg", "theirs", status=2).stderr
    assert "'theirs' is a plugin of the installed package other" in refusal


@pytest.mark.parametrize("make", ["mkdir", "touch", "symlink_to"])
def test_nothing_that_exists_is_touched(new, tmp_path, make):
    getattr(tmp_path / "mine", make)(*(["nowhere"] if make == "symlink_to" else []))
    status, printed = new("lex", "mine")
    assert (status, "'mine' exists already" in printed) == (2, True)
    assert list(tmp_path.rglob("*")) == [tmp_path / "mine"]


def test_a_second_run_keeps_the_authors_edits(new, tmp_path):
    new("lex", "mine")
    source = tmp_path / "mine/src/mine/__init__.py"
    source.write_text("a day's work")
    assert new("lex", "mine")[0] == 2
    assert source.read_text() == "a day's work"


def test_a_missing_parent_is_an_error(new, tmp_path):
    status, printed = new("lex", "absent/mine")
    assert status == 1
    assert "cannot create 'absent/mine': No such file or directory" in printed
    assert not any(tmp_path.iterdir())


def test_a_full_disk_leaves_nothing_half_made(project):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    project.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    failed = project.c89("plugins", "new", "gate", "mine", status=1, preexec_fn=limit_files)
    assert "cannot create 'mine': File too large" in failed.stderr
    assert project.files() == ["a.c"]


@pytest.mark.parametrize("role", ROLES)
def test_the_readme_says_how_to_go_on(new, tmp_path, role):
    new(role, "mine")
    readme = (tmp_path / "mine/README.md").read_text()
    assert "c89 plugins check mine\n" in readme
    assert f"`{ROLES[role].request.__module__}`" in readme
    assert readme.partition("## What to try next\n\n")[2].startswith("- ")
