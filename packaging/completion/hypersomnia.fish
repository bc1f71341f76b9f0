# fish completion for hypersomnia, which lists its own commands, flags and values.
function __hypersomnia_complete
	set -l words (commandline -opc)
	set -l typed (commandline -ct)
	for word in ($words[1] complete -- $words[2..] "$typed" 2>/dev/null)
		if test $word = :files
			__fish_complete_path "$typed"
		else
			echo $word
		end
	end
end
complete -c hypersomnia -f -a '(__hypersomnia_complete)'
