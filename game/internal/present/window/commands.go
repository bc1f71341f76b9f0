package window

import (
	"fmt"
	"strings"

	"hypersomnia/game/internal/present/overlay"
)

// commands are the window's own, and those of the screens on the stack.
func (w *Window) commands() []overlay.Command {
	all := []overlay.Command{
		{
			Name: "set", Usage: "[SETTING [VALUE]]", Help: "List the settings, show one, or change it",
			Complete: overlay.FirstOf(w.Settings.Names()...), Run: w.set,
		},
		{Name: "profiler", Help: "Show or hide the profiler", Run: func([]string) (string, error) {
			w.Profiler = !w.Profiler
			return "", nil
		}},
		{Name: "quit", Help: "Close the game", Run: func([]string) (string, error) {
			w.AskToQuit()
			return "", nil
		}},
	}
	for _, screen := range screensThatAre[Commander](w) {
		all = append(all, screen.Commands()...)
	}
	return all
}

func (w *Window) set(args []string) (string, error) {
	names := w.Settings.Names()
	if len(args) > 0 {
		names = args[:1]
	}
	if len(args) > 1 {
		if err := w.Settings.Set(args[0], strings.Join(args[1:], " ")); err != nil {
			return "", err
		}
		w.SaveSettings()
	}
	var text strings.Builder
	for _, name := range names {
		value, err := w.Settings.Get(name)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "%s = %s\n", name, value)
	}
	return text.String(), nil
}
