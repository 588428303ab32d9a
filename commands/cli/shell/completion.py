"""Tab completion. Click's own scripts would not quote a name that has spaces."""

import os
import re
from typing import TYPE_CHECKING

import click

from commands.cli.base import command
from commands.cli.context import Context
from commands.cli.dispatch import running_program
from commands.cli.terminal import paragraph, table

if TYPE_CHECKING:
    from commands.cli.shell.suggestions import Suggestion, Typing

# Each script puts the line in the environment, where a password stays off the process list. The
# answer's first line is `paths` or `words`, and a word follows on each further line.
SCRIPTS = {
    "bash": r"""_downtime() {
    local line kind=
    COMPREPLY=()
    while IFS= read -r line; do
        if [[ $kind ]]; then COMPREPLY+=("$line"); else kind=$line; fi
    done < <(_DOWNTIME_LINE=${COMP_LINE:0:COMP_POINT} _DOWNTIME_REST=${COMP_LINE:COMP_POINT} \
        _DOWNTIME_WORD=$2 "${1/#\~/$HOME}" completion bash 2>/dev/null)
    if [[ $kind == paths ]]; then
        compopt -o default 2>/dev/null
    elif [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}
complete -F _downtime downtime
""",
    "zsh": r"""_downtime() {
    local -a answer whole stems
    local program=${(Q)words[1]}
    answer=("${(@f)$(_DOWNTIME_LINE="${words[1,CURRENT]}" _DOWNTIME_REST="${words[CURRENT+1,-1]}" \
        "${program/#\~/$HOME}" completion zsh 2>/dev/null)}")
    if [[ $answer[1] == paths ]]; then
        compset -P '--*='
        _files
        return
    fi
    shift answer
    (( $#answer )) || return 1
    stems=(${(M)answer:#*=:*}) whole=(${answer:#*=:*})
    whole=(${whole%:}) stems=(${stems%:})
    # The words are matched already, whatever their case or accents.
    (( $#stems )) && _describe -V key stems -U -S ''
    (( $#whole )) && _describe -V word whole -U
    return 0
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _downtime downtime
""",
    "fish": r"""function __downtime
    set -lx _DOWNTIME_LINE (commandline -cp | string collect)
    set -l whole (commandline -p | string collect)
    set -lx _DOWNTIME_REST (string sub -s (math (string length -- "$_DOWNTIME_LINE") + 1) -- $whole)
    set -l program (commandline -opc)[1]
    type -q -- $program; or set program downtime
    set -l answer ($program completion fish 2>/dev/null)
    if test "$answer[1]" = paths
        __fish_complete_path (commandline -ct)
    else
        string join \n -- $answer[2..]
    end
end
complete --command downtime --no-files --keep-order --arguments '(__downtime)'
""",
}
INSTALL = {
    "bash": ("~/.bashrc", 'eval "$(downtime completion bash)"'),
    "zsh": ("~/.zshrc", 'eval "$(downtime completion zsh)"'),
    "fish": ("~/.config/fish/config.fish", "downtime completion fish | source"),
}


@command("completion", "completion bash")
@click.argument("shell", type=click.Choice(list(SCRIPTS)), required=False)
def completion(context: Context, shell: str | None) -> None:
    """Set up Tab completion of commands, options and names, for bash, zsh or fish.

    Alone, it says which line to add to your shell's start-up file. With a shell's name, it prints
    the script that this line loads.
    """
    if shell is None:
        data = {name: {"file": file, "line": line} for name, (file, line) in INSTALL.items()}
        said = "Add your shell's line to its start-up file, then open a new terminal."
        return context.answer(data, lambda: [*paragraph(said), *table(INSTALL.values(), indent=2)])
    if (line := os.environ.get("_DOWNTIME_LINE")) is None:
        return context.answer({"script": SCRIPTS[shell]}, SCRIPTS[shell].splitlines)
    return context.show(_answer(context, shell, line))


def _answer(context: Context, shell: str, line: str) -> list[str]:
    from commands.cli.shell.suggestions import Typing, suggest

    typing = Typing.of(line)
    later = os.environ.get("_DOWNTIME_REST", "")
    found = suggest(running_program(), context, typing.words[1:], typing.begun, later)
    if found is None:
        return ["paths"]
    if shell == "bash":
        return ["words", *_for_bash(found, typing, os.environ.get("_DOWNTIME_WORD", typing.raw))]
    if shell == "zsh":
        return ["words", *(re.sub(r"([\\:])", r"\\\1", it.word) + f":{it.about}" for it in found)]
    return ["words", *(f"{it.word}\t{it.about}" for it in found)]


def _for_bash(found: list["Suggestion"], typing: "Typing", replaced: str) -> list[str]:
    """Bash replaces only what follows the word's last =, : or open quote, and quotes nothing."""
    from commands.cli.shell.suggestions import unquoted

    kept = len(unquoted(typing.raw.removesuffix(replaced)))
    words = (it.word[kept:] for it in found)
    if typing.quote == "'":
        return [it.replace("'", r"'\''") for it in words]
    if typing.quote:
        return [re.sub(r'(["$`\\])', r"\\\1", it).replace("!", r'"\!"') for it in words]
    return [re.sub(r"([^\w,=./:+@%\x80-\U0010ffff-])", r"\\\1", it) for it in words]
