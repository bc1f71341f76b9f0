package app

import (
	"testing"

	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/settings"
)

func TestTheGameChoosesOnlyWhatTheSettingsLeaveToIt(t *testing.T) {
	auto := render.Quality{Scale: 0.5, LowLighting: true}
	for display, want := range map[settings.Display]render.Quality{
		settings.Defaults().Display:                       auto,
		{RenderScale: 1, Lighting: settings.AutoLighting}: {Scale: 1, LowLighting: true},
		{Lighting: settings.HighLighting}:                 {Scale: 0.5},
	} {
		if got := chooseQuality(&display, auto); got != want {
			t.Errorf("%+v gave %+v", display, got)
		}
	}
}
