package app

import (
	"cmp"
	"time"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/window"
)

// wantedFPS is the frame rate that automatic quality aims for, unless the player's limit is lower.
const wantedFPS = 60

// autoQuality times the frames that draw a world. Its choice lasts for the run and is not saved.
type autoQuality struct {
	governor render.Governor
	drew     bool      // in this frame
	last     time.Time // when the frame before began, if it drew
}

// Quality is what the settings ask for, with the game's own choice for whatever they leave to it.
func (a *App) Quality() render.Quality {
	return chooseQuality(&a.Settings.Display, a.auto.governor.Quality())
}

func chooseQuality(d *settings.Display, auto render.Quality) render.Quality {
	return render.Quality{
		Scale:       cmp.Or(d.RenderScale, auto.Scale),
		LowLighting: d.Lighting == settings.LowLighting || d.Lighting == settings.AutoLighting && auto.LowLighting,
	}
}

// DrewWorld says that this frame's time depends on Quality.
func (a *App) DrewWorld() { a.auto.drew = true }

func (a *App) timeFrame(shown window.Shown) {
	q, was := &a.auto, a.Quality()
	if !q.last.IsZero() {
		q.governor.Observe(shown.At.Sub(q.last), time.Second/time.Duration(min(a.Settings.Display.MaxFPS, wantedFPS)))
	}
	if q.last = (time.Time{}); q.drew {
		q.last, q.drew = shown.At, false
	}
	if now := a.Quality(); now != was {
		a.Log.Debug("quality", "render_scale", now.Scale, "low_lighting", now.LowLighting)
	}
}
