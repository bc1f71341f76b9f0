#compdef hypersomnia
# zsh completion for hypersomnia, which lists its own commands, flags and values.
local -a found
found=(${(f)"$(${~words[1]} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -- ${found:#:files}
if (( ${found[(Ie):files]} )); then
	compset -P '--*='
	_files
fi
