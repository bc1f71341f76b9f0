package playback

import (
	"fmt"

	"hypersomnia/game/internal/record/recording"
)

// source is whose world a pane shows: a client track's number, or one of these.
type source int

const (
	serverWorld source = -1 // the server's
	rebuilt     source = -2 // the followed player's screen, rebuilt from their lag
)

// layout is a row of panes.
type layout struct {
	name    string
	sources []source
}

// reviewLayout is the one that review mode uses. Every recording has it.
func reviewLayout() layout {
	return layout{"A player's screen and the server", []source{rebuilt, serverWorld}}
}

// layoutsFor lists the layouts that a file can fill, the most natural first.
func layoutsFor(file *recording.File) (all []layout) {
	switch {
	case file.Source == recording.FromGame:
		all = []layout{{"As it was seen", []source{0}}, {"Your screen and the server", []source{0, serverWorld}}}
	case file.Clients >= 2:
		all = []layout{{"Both clients and the server", []source{0, serverWorld, 1}}}
		fallthrough
	default:
		for client := range source(file.Clients) {
			all = append(all, layout{fmt.Sprintf("Client %d and the server", client), []source{client, serverWorld}})
		}
	}
	return append(all, layout{"The server", []source{serverWorld}}, reviewLayout())
}
