"""The flags that do something, by topic, as `c89 --help` shows them."""

from __future__ import annotations

from c89.core.driver.flags import actions as do
from c89.core.driver.flags.actions import Action, appends, asks, sets
from c89.core.driver.operands import FOR_LINKER


class Flag:
    """`usage` gives the syntax. A flag without `help` is a variant of the one before it.

    | usage | the value is |
    |---|---|
    | `-I DIR` | joined on, or the next word |
    | `--emit ROLE` | joined on with `=`, or the next word |
    | `-std=NAME`, `-Wl,WORDS` | joined on |
    | `-O[LEVEL]` | joined on, or left out |
    """

    def __init__(self, usage: str, action: Action, help: str = "") -> None:
        self.usage = usage
        self.action = action
        self.help = help


# fmt: off
TOPICS: dict[str, tuple[Flag, ...]] = {
    "What to make": (
        Flag("-c", do.stops_at("object"), "Compile to objects, and do not link."),
        Flag("-S", do.stops_at("assembly"), "Compile to assembly."),
        Flag("-E", do.stops_at("preprocessed"), "Only preprocess."),
        Flag("-fsyntax-only", do.stops_at("messages"), "Only look for errors."),
        Flag("-o FILE", do.set_output, "Write the output there; - is standard output."),
        Flag("-x LANGUAGE", do.adds_input("-x"), "The language of later files, or none."),
        Flag("-j N", do.set_jobs, "Use at most N processors; by default all, or as make allows."),
        Flag("-v", sets(verbose=True), "Show the search paths and the commands run."),
        Flag("--verbose", sets(verbose=True)),
    ),
    "Language": (
        Flag("-std=NAME", do.set_standard, "c89 or c90; any other is the default dialect."),
        Flag("--std NAME", do.set_standard),
        Flag("-ansi", sets(standard="c89"), "The same as -std=c89."),
        Flag("-pedantic-errors", sets(pedantic_errors=True), "Refuse what the standard forbids."),
        Flag("-fwrapv", sets(signed_overflow_wraps=True), "Make signed overflow wrap round."),
        Flag("-fno-wrapv", sets(signed_overflow_wraps=False)),
        Flag("-fno-strict-overflow", sets(signed_overflow_wraps=True)),
        Flag("-fstrict-overflow", sets(signed_overflow_wraps=False)),
        Flag("-fno-strict-aliasing", sets(strict_aliasing=False), "Let any type alias any other."),
        Flag("-fstrict-aliasing", sets(strict_aliasing=True)),
        Flag("-funsigned-char", sets(char_is_signed=False), "Make plain char unsigned."),
        Flag("-fno-unsigned-char", sets(char_is_signed=True)),
        Flag("-fsigned-char", sets(char_is_signed=True)),
        Flag("-fno-signed-char", sets(char_is_signed=False)),
        Flag("-fcommon", sets(common_symbols=True), "Merge units' tentative definitions."),
        Flag("-fno-common", sets(common_symbols=False)),
        Flag("-ffreestanding", sets(hosted=False), "-fno-builtin, and __STDC_HOSTED__ is 0."),
        Flag("-fhosted", sets(hosted=True)),
        Flag("-fno-builtin[-NAME]", sets(knows_library=False), "Assume nothing of libc's names."),
        Flag("-fbuiltin", sets(knows_library=True)),
    ),
    "Diagnostics": (
        Flag("-W[NAME]", appends("warning_flags", "-W"), "-Wall, -Werror, -Wno-NAME and so on."),
        Flag("-w", sets(warnings=False), "Show no warnings."),
        Flag("-pedantic", appends("warning_flags", "-pedantic"), "With -ansi, warn of extensions."),
        Flag("--pedantic", appends("warning_flags", "-pedantic")),
        Flag("-fmax-errors=N", do.set_max_errors, "Show no more errors than this for a file."),
        Flag("-fdiagnostics-format=FORM", do.set_diagnostics_format, "text or json."),
        Flag("-fdiagnostics-color=WHEN", do.set_colour, "auto, always or never."),
    ),
    "Code": (
        Flag("-O[LEVEL]", do.set_level, "0, 1 (also -O, -Og) or 2 (also -O3, -Os)."),
        Flag("-g[LEVEL]", do.set_debug, "Add line tables; -g0 takes that back."),
        Flag("-fno-omit-frame-pointer", sets(frame_pointers=True), "Keep %rbp, for profilers."),
        Flag("-fomit-frame-pointer", sets(frame_pointers=False)),
        Flag("-fno-tree-vectorize", sets(may_vectorize=False), "Run loops one turn at a time."),
        Flag("-fno-tree-loop-vectorize", sets(may_vectorize=False)),
        Flag("-ftree-vectorize", sets(may_vectorize=True)),
        Flag("-ftree-loop-vectorize", sets(may_vectorize=True)),
        Flag("-fPIC", sets(shared_code=True, pic_level=2), "Make code for a shared library."),
        Flag("-fpic", sets(shared_code=True, pic_level=1)),
        Flag("-fPIE", sets(shared_code=False, pic_level=2), "Make code for an executable only."),
        Flag("-fpie", sets(shared_code=False, pic_level=1)),
        *(
            Flag(f"-fno-{name}", sets(shared_code=False, pic_level=0))
            for name in ("PIC", "pic", "PIE", "pie")
        ),
        Flag("-fvisibility=NAME", do.set_visibility, "hidden: export only what asks for it."),
        Flag("-fdebug-prefix-map=OLD=NEW", do.maps_prefix("debug_prefixes"), "Rename -g's paths."),
        Flag("-fmacro-prefix-map=OLD=NEW", do.maps_prefix("macro_prefixes"), "Or __FILE__'s."),
        Flag(
            "-ffile-prefix-map=OLD=NEW", do.maps_prefix("debug_prefixes", "macro_prefixes"),
            "Or both.",
        ),
        Flag("-Wa,WORDS", do.tell_assembler, "Give these, split at commas, to as."),
        Flag("-Xassembler WORD", appends("assembler_arguments")),
    ),
    "Preprocessing": (
        Flag("-D NAME[=BODY]", do.define, "Define a macro."),
        Flag("-U NAME", do.undefine, "Undefine a macro."),
        Flag("-undef", sets(system_macros=False), "Predefine only the standard's macros."),
        Flag("-include FILE", appends("forced_includes"), "Read this header first."),
        Flag("-iquote DIR", appends("quote_directories"), 'Search there for "headers".'),
        Flag("-I DIR", appends("include_directories"), "Then there, for <headers> too."),
        Flag("-isystem DIR", appends("system_directories"), "Then there, for system headers."),
        Flag("-idirafter DIR", appends("last_directories"), "And there, last of all."),
        Flag("-nostdinc", sets(standard_directories=False), "Leave out the standard folders."),
        Flag("-P", sets(line_markers=False), "With -E, print no line markers."),
        Flag("-dM", sets(lists_macros=True), "With -E, print the macros in place of the text."),
        Flag("-Wp,WORDS", do.tell_preprocessor, "More flags of this kind, split at commas."),
        Flag("-Xpreprocessor WORD", do.tell_preprocessor_one),
    ),
    "Rules for make": (
        Flag("-M", do.lists_only("all"), "Only print which files each source reads."),
        Flag("-MM", do.lists_only("user"), "The same, without system headers."),
        Flag("-MD", sets(dependencies="all"), "Compile, and write -M's rule to a .d file."),
        Flag("-MMD", sets(dependencies="user"), "Compile, and write -MM's."),
        Flag("-MF FILE", do.stores("dependency_file"), "Write the rule there."),
        Flag("-MT TARGET", appends("literal_targets"), "Name the rule's target."),
        Flag("-MQ TARGET", appends("quoted_targets"), "The same, with quoting for make."),
        Flag("-MP", sets(phony_targets=True), "Add an empty rule for each header."),
        Flag("-MG", sets(generated_headers=True), "With -M or -MM, list missing headers too."),
    ),
    "Linking": (
        Flag("-l NAME", do.adds_input("-l"), "Link with a library."),
        Flag("-L DIR", appends("library_directories"), "Search there for libraries."),
        Flag("-pie", do.links_as("pie"), "A position-independent executable. The default."),
        Flag("-no-pie", do.links_as("no-pie"), "An executable at a fixed address."),
        Flag("-static", do.links_as("static"), "An executable that needs no shared library."),
        Flag("--static", do.links_as("static")),
        Flag("-static-pie", do.links_as("static-pie"), "The same, position-independent."),
        Flag("-shared", do.links_as("shared"), "A shared library."),
        Flag("--shared", do.links_as("shared")),
        Flag("-r", do.links_as("relocatable"), "One object, to be linked again."),
        Flag("-pthread", sets(threads=True), "Define _REENTRANT, and link with threads."),
        Flag("-s", sets(strips=True), "Leave out the symbol table."),
        Flag("-rdynamic", sets(exports_symbols=True), "Export an executable's symbols."),
        Flag("-export-dynamic", sets(exports_symbols=True)),
        Flag("--export-dynamic", sets(exports_symbols=True)),
        Flag("-nostartfiles", sets(start_files=False), "Leave out the start files."),
        Flag("-nodefaultlibs", sets(default_libraries=False), "Leave out libc and libgcc."),
        Flag("-nostdlib", sets(start_files=False, default_libraries=False), "Leave out both."),
        Flag("-T SCRIPT", appends("linker_scripts"), "Use this linker script."),
        *(
            Flag(f"-T{section}=ADDRESS", appends("linker_arguments", f"-T{section}="))
            for section in ("text", "data", "bss", "text-segment")
        ),
        Flag("-e SYMBOL", do.tells_linker("-e"), "Start the program there."),
        Flag("--entry SYMBOL", do.tells_linker("-e")),
        Flag("-u SYMBOL", do.tells_linker("-u"), "Link in whatever defines the symbol."),
        Flag("-z KEYWORD", do.tells_linker("-z"), "Give ld this -z option."),
        Flag("-Wl,WORDS", do.adds_input("-Wl,"), "Give these, split at commas, to ld."),
        Flag("-Xlinker WORD", do.adds_input(FOR_LINKER), "Give this one word to ld."),
        Flag("--for-linker WORD", do.adds_input(FOR_LINKER)),
        Flag("-fuse-ld=NAME", do.set_linker, "Link with ld.bfd, ld.gold, ld.lld or ld.mold."),
    ),
    "Plugins": (
        Flag("--plugins LIST", appends("plugins"), "NAME, or ROLE=NAME, FILE.py or exec:PROGRAM."),
        Flag("--plugin-opt NAME.KEY=VALUE", do.set_plugin_option, "Give a plugin an option."),
        Flag("--plugin-timeout SECONDS", do.set_plugin_timeout, "The most silence from a program."),
        Flag("--broker URL", do.stores("broker"), "The Redis that ROLE=remote:NAME goes through."),
        Flag("--config FILE", do.stores("config"), "Take the selection from this TOML file."),
        Flag("--passes LIST", appends("passes"), "Run these; 'default' stands for the level's."),
        Flag("--registers N", do.set_registers, "Allocate only the first N of each class."),
        Flag("--fallback", sets(fallback=True), "Hand a failed plugin's request to the default."),
        Flag("--check", sets(check=True), "Run every checker, on built-in plugins too."),
        Flag("--emit ROLE", do.stores("emit"), "Print a role's answers, or 'ir' after the passes."),
        Flag("--format FORM", do.stores("format"), "What --emit prints: text or json."),
        Flag("--save-requests DIR", do.stores("save_requests"), "Keep the requests, as JSON."),
        Flag("--stats", do.shows("shows_stats"), "Print time and counters per role and pass."),
        Flag("--traceback", do.shows("shows_traceback"), "Show the Python traceback of a failure."),
    ),
    "Agents (a value may start with ROLE=, for that role alone)": (
        Flag("--model PROVIDER:NAME", do.tells_agents("model"), "anthropic, openai or ollama."),
        Flag("--model-url URL", do.tells_agents("url"), "The address of its server."),
        Flag("--model-key VARIABLE", do.tells_agents("key_variable"), "The key's variable."),
        Flag("--model-rate N/min", do.tells_agents("rate"), "The most calls, or as N/s."),
        Flag("--model-timeout SECONDS", do.tells_agents("timeout"), "The longest call."),
        Flag("--model-context TOKENS", do.tells_agents("context"), "The size of its context."),
        Flag("--model-price IN,OUT", do.tells_agents("price"), "Dollars for a million tokens."),
        Flag("--agent-definition PATH", do.tells_agents("definition"), "A file, or a folder."),
        Flag("--agent-home DIR", do.tells_agents("home"), "Where ledger, cache and traces lie."),
        Flag("--budget AMOUNT", do.tells_agents("budget"), "In tokens (50k) or dollars (2usd)."),
        Flag("--shadow", do.tells_agents("shadow", "true"), "Compare answers with the defaults'."),
    ),
    "Questions": (
        Flag("--help", asks("help"), "This text."),
        Flag("--version", asks("version"), "The version, and which build is running."),
        Flag("--fingerprint", asks("fingerprint"), "A hash of c89 and the selected plugins."),
        Flag("-dumpversion", asks("number"), "The version number."),
        Flag("-dumpfullversion", asks("number")),
        Flag("-dumpmachine", asks("machine"), "The target."),
        Flag("-print-multiarch", asks("machine")),
        Flag("-print-search-dirs", asks("search-dirs"), "Where libraries are looked for."),
        Flag("-print-file-name=NAME", asks("file"), "The path of a library or start file."),
        Flag("-print-libgcc-file-name", asks("libgcc")),
        Flag("-print-prog-name=NAME", asks("program"), "The name by which a tool is run."),
        *(
            Flag(f"-print-{name}", asks(name))
            for name in ("sysroot", "multi-lib", "multi-directory", "multi-os-directory")
        ),
    ),
}
# fmt: on
