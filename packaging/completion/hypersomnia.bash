# bash completion for hypersomnia, which lists its own commands, flags and values.
_hypersomnia() {
	local word
	COMPREPLY=()
	while IFS= read -r word; do
		if [[ $word == :files ]]; then
			compopt -o filenames 2>/dev/null
			mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
		else
			COMPREPLY+=("$word")
		fi
	done < <(command "$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _hypersomnia hypersomnia
