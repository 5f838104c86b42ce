# Bash completion for lasius. It reads the commands, flags and choices from --help.
# shellcheck shell=bash

_lasius() {
  local word=$2 previous=$3 help choices=
  if [ "$COMP_CWORD" = 1 ]; then
    choices="--help --version $("$1" --help | awk '/^Examples/ { exit } /^  [a-z]/ { print $1 }')"
  elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
    help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep '^  -')
    if [[ $word == -* ]]; then
      choices=$(awk '{ sub(/^-.,/, "", $1); print $1 }' <<<"$help")
    else
      choices=$(awk -v flag="$previous" '$1 == flag && gsub(/\|/, " ", $2) { print $2 }' <<<"$help")
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _lasius lasius
