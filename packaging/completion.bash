# Bash completion for wyvern. The commands, options and choices come from its own --help.
_wyvern() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} choices
    if ((COMP_CWORD == 1)) || ! "$1" --help | grep -qF "  $command  "; then
        command=run
    fi

    if [[ $word == -* ]]; then
        choices=$("$1" "$command" --help | sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p')
    elif [[ $before == --demo ]]; then
        choices=$("$1" run --demo list | awk '{ print $1 }')
    elif [[ $before == --* || $before == -? ]]; then
        choices=$("$1" "$command" --help | grep -E -- "^  (-., |    )?${before}[ ,]" |
            grep -oE '[a-z0-9-]+(\|[a-z0-9-]+)+' | tr '|' ' ')
    elif ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _wyvern wyvern
