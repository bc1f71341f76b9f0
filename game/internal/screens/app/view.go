package app

import (
	"context"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/render"
)

// paint starts on the art, unless that has begun. Menus need none, so they show and answer meanwhile.
func (a *App) paint() {
	if a.painting == nil {
		a.painting = StartTask(context.Background(), func(ctx context.Context) (*render.View, error) { return render.New(ctx, a.Painter) })
	}
}

// Painted reports whether View would return at once.
func (a *App) Painted() bool { return a.painting.Finished() }

// View returns what draws worlds, and waits for the art if need be.
func (a *App) View() *render.View {
	if a.view != nil {
		return a.view
	}
	a.paint()
	if <-a.painting.Done; a.painting.Err != nil {
		panic(a.painting.Err) // the art and the shaders are part of the program
	}
	a.view = a.painting.Value
	for name, id := range hud.Icons() {
		a.Painter.SetImage(name, a.view.Icon(id))
	}
	return a.view
}
