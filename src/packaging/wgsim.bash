# shellcheck shell=bash
# Bash completion for wgsim. Commands, options, settings and exports are read from its --help.

# Prints the first word of each entry under the heading that starts with $2, in the help of program $1.
_wgsim_listed() {
    "$1" --help 2>/dev/null | sed -n "/^$2/,/^\$/ s/^  \([^ ][^ ]*\).*/\1/p"
}

# Prints the names in the folder $2 that came with program $1, whether it is installed or in a checkout.
_wgsim_shipped() {
    local program path
    program=$(readlink -f "$(command -v "$1")")
    for path in "${program%/*/*/*}"/{,share/wgsim/}"$2"/*; do
        path=${path%.lua}
        [[ $path == *\* ]] || echo "${path##*/}"
    done
}

# Adds what compgen offers for the word being typed.
_wgsim_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

_wgsim_offer_files() {
    compopt -o filenames 2>/dev/null
    _wgsim_offer -d
    [[ -z $1 ]] || _wgsim_offer -f -X "!*.$1"
}

_wgsim() {
    local program=${1/#\~/$HOME} word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} command=
    # Bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=
        [[ $option == --* ]] || option=--value
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
        [[ $option == --* ]] || option=--value
    fi
    local commands
    commands=$(_wgsim_listed "$program" "Other commands")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then command=${COMP_WORDS[1]}; fi
    local help
    help=$("$program" ${command:+"$command"} --help 2>/dev/null)

    COMPREPLY=()
    case $option in
    --size) _wgsim_offer -W "duel tiny small standard large huge" ;;
    --heightmap) _wgsim_offer_files '[pPtTjJ][nNiIpP]*[gGfF]' ;;
    --import) _wgsim_offer_files '[jg][sz]*' ;;
    --merge) _wgsim_offer_files csv ;;
    --rules | --out) _wgsim_offer_files "" ;;
    --mod | --compare)
        _wgsim_offer -W "$(_wgsim_shipped "$program" mods)"
        _wgsim_offer_files lua
        ;;
    --set)
        compopt -o nospace 2>/dev/null
        _wgsim_offer -S = -W "$(_wgsim_listed "$program" Settings)"
        ;;
    --export)
        local chosen=${word%"${word##*,}"}
        word=${word##*,}
        _wgsim_offer -P "$chosen" -W "none $(_wgsim_listed "$program" Exports)"
        ;;
    *)
        if [[ $option == --value || ($option == --* && $help =~ \ $option\ [A-Z\<]) ]]; then
            return # it takes a value that cannot be guessed
        elif [[ $word == -* ]]; then
            _wgsim_offer -W "$(sed -n 's/^ *\(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")"
        elif [[ $command == resume || $command == zoom || $command == explain || $command == unpack ]]; then
            _wgsim_offer_files wgs
        elif [[ $command != rules && $command != new ]]; then
            ((COMP_CWORD > 1)) || _wgsim_offer -W "$commands"
            _wgsim_offer -W "$(_wgsim_shipped "$program" scripts)"
            _wgsim_offer_files lua
        fi
        ;;
    esac
}

complete -F _wgsim wgsim
