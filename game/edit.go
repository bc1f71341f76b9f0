package game

import (
	"context"

	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/screens/editor"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/screens/play"
	"hypersomnia/game/internal/sim/saved"
)

// Edit opens the map editor: on a map file, which need not exist yet, on a
// copy of a built-in map, or, given no name, on a blank map.
func Edit(ctx context.Context, nameOrFile string, o WindowOptions) (err error) {
	var d *draft.Draft
	if nameOrFile != "" {
		if d, err = await(ctx, "loading the map", func() (*draft.Draft, error) { return draft.Open(nameOrFile) }); err != nil {
			return err
		}
	}
	return openWindow(ctx, o, editorOn(d))
}

func editorOn(d *draft.Draft) func(*app.App) (window.Screen, error) {
	return func(a *app.App) (window.Screen, error) {
		return editor.New(editor.Options{Window: a.Window, View: a.View(), Draft: d, Playtest: func(prepare func([32]byte) (*saved.Game, error)) {
			play.Playtest(a, prepare)
		}})
	}
}
