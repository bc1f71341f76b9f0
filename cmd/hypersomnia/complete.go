package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// filesToo, as a completion, asks the shell to add its own for files. The scripts are in packaging/completion.
const filesToo = ":files"

// completeCommand prints what the last of some words could become, one a line.
type completeCommand struct {
	Words []string `arg:"" optional:""`
}

func (c *completeCommand) Run(e *env, parsed *kong.Context) error {
	for _, completion := range completions(parsed.Model.Node, c.Words) {
		if _, err := fmt.Fprintln(e.stdout, completion); err != nil {
			return err
		}
	}
	return nil
}

func completions(command *kong.Node, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	typed := words[len(words)-1]
	var awaited *kong.Flag // the one whose value comes next
	arguments := 0
	for _, word := range words[:len(words)-1] {
		child := slices.IndexFunc(command.Children, func(c *kong.Node) bool { return c.Name == word })
		switch flag := flagNamed(command, word); {
		case word == "=": // bash makes a word of it
		case awaited != nil:
			awaited = nil
		case flag != nil && !flag.IsBool():
			awaited = flag
		case child >= 0 && arguments == 0:
			command = command.Children[child]
		case !strings.HasPrefix(word, "-"):
			arguments++
		}
	}

	var all []string
	switch name, _, joined := strings.Cut(typed, "="); {
	case awaited != nil:
		all, typed = valuesOf(awaited.Value, ""), strings.TrimPrefix(typed, "=")
	case joined && flagNamed(command, name) != nil:
		all = valuesOf(flagNamed(command, name).Value, name+"=")
	case strings.HasPrefix(typed, "-"):
		for _, flag := range flagsOf(command) {
			all = append(all, "--"+flag.Name)
		}
	default:
		for _, child := range command.Children {
			if !child.Hidden && arguments == 0 {
				all = append(all, child.Name)
			}
		}
		if positional := orDefault(command).Positional; arguments < len(positional) {
			all = append(all, valuesOf(positional[arguments], "")...)
		}
	}
	return slices.DeleteFunc(all, func(word string) bool { return word != filesToo && !strings.HasPrefix(word, typed) })
}

func orDefault(command *kong.Node) *kong.Node {
	if command.DefaultCmd != nil {
		return command.DefaultCmd
	}
	return command
}

func flagsOf(command *kong.Node) []*kong.Flag {
	return slices.Concat(orDefault(command).AllFlags(true)...)
}

func flagNamed(command *kong.Node, word string) *kong.Flag {
	for _, flag := range flagsOf(command) {
		if "--"+flag.Name == word {
			return flag
		}
	}
	return nil
}

func valuesOf(value *kong.Value, prefix string) (all []string) {
	if value.Tag.Has("file") {
		return []string{filesToo}
	}
	for word := range strings.SplitSeq(strings.ReplaceAll(value.Enum, " ", ""), ",") {
		if word != "" {
			all = append(all, prefix+word)
		}
	}
	return all
}
