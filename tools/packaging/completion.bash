#!/bin/bash
# Completion for mgo. The commands and their flags come from `mgo help`, and anything else is completed as a file.
_mgo() {
  local mgo=$1 word=$2 choices=
  if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
    choices=$("$mgo" help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$mgo" help "${COMP_WORDS[1]}" 2> /dev/null | sed -n 's/^  \(-[-A-Za-z0-9]*\).*/\1/p')
  elif ((COMP_CWORD == 2)) && [[ ${COMP_WORDS[1]} =~ ^(mod|work)$ ]]; then
    choices=$("$mgo" help "${COMP_WORDS[1]}" | sed -n '1 { s/^Usage: mgo [a-z]* //; s/[|]\|\[.*//g; p }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _mgo mgo
