package overlay

import (
	"fmt"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
)

// Command is something that the console can do.
type Command struct {
	Name string
	// Usage shows the arguments, such as "PLAYER [REASON]".
	Usage string
	Help  string
	// Complete, if set, lists what may follow the arguments given so far.
	Complete func(before []string) []string
	// Run returns the answer to print.
	Run func(args []string) (string, error)
}

// FirstOf is a Command.Complete that offers words for the first argument.
func FirstOf(words ...string) func([]string) []string {
	return func(before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return words
	}
}

type commands []Command

func (cs commands) names() []string {
	var names []string
	for _, c := range cs {
		names = append(names, c.Name)
	}
	return names
}

func (cs commands) find(name string) (Command, error) {
	if i := slices.IndexFunc(cs, func(c Command) bool { return strings.EqualFold(c.Name, name) }); i >= 0 {
		return cs[i], nil
	}
	if guess, ok := userfiles.Nearest(name, cs.names()); ok {
		return Command{}, fmt.Errorf("there is no command %q; did you mean %q?", name, guess)
	}
	return Command{}, fmt.Errorf("there is no command %q; help lists them", name)
}

func (cs commands) help() string {
	width := 0
	for _, c := range cs {
		width = max(width, len(c.Name)+1+len(c.Usage))
	}
	var text strings.Builder
	for _, c := range cs {
		fmt.Fprintf(&text, "%-*s  %s\n", width, c.Name+" "+c.Usage, c.Help)
	}
	return text.String()
}

// complete extends the line's last word as far as it is unambiguous, and lists the words that it could become.
func (cs commands) complete(text string) (completed string, matches []string) {
	start := strings.LastIndexByte(text, ' ') + 1
	candidates := cs.names()
	if before := strings.Fields(text[:start]); len(before) > 0 {
		c, err := cs.find(before[0])
		if err != nil || c.Complete == nil {
			return text, nil
		}
		candidates = c.Complete(before[1:])
	}
	for _, word := range candidates {
		if strings.HasPrefix(strings.ToLower(word), strings.ToLower(text[start:])) {
			matches = append(matches, word)
		}
	}
	if len(matches) == 0 {
		return text, nil
	}
	if len(matches) == 1 {
		return text[:start] + matches[0] + " ", matches
	}
	shared := []rune(matches[0])
	for _, word := range matches {
		for !strings.HasPrefix(word, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	if len(string(shared)) < len(text[start:]) {
		return text, matches
	}
	return text[:start] + string(shared), matches
}
