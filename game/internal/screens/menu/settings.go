package menu

import (
	"fmt"
	"slices"

	"hypersomnia/game/internal/present/hud"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/app"
	"hypersomnia/game/internal/sim/arena"
)

const controlsTab = 4

// settingsScreen changes the settings as they are in use, and saves them when it closes.
type settingsScreen struct {
	*app.App
	tab      int
	scale    float64 // applied when the slider is let go, since the slider moves with it
	scaling  bool
	bindings bindingsTab
}

// Settings opens the settings.
func Settings(a *app.App) (window.Screen, error) {
	return &settingsScreen{App: a, scale: a.Settings.Display.Scale}, nil
}

func (*settingsScreen) Name() string { return "settings" }

func (s *settingsScreen) Close() { s.SaveSettings() }

func (s *settingsScreen) Update(f *window.Frame) {
	u := f.UI
	s.bindings.capture(f)
	body, buttons := u.Page("Settings", 760, 684)
	u.Tabs(body.Row(), &s.tab, "Player", "Display", "Sound", "Aiming", "Controls", "Gamepad")
	body.CutTop(ui.Gap)
	u.Scroll(body, fmt.Sprint("tab ", s.tab), func(rows *ui.Rect) {
		[...]func(*window.Frame, *ui.Rect){s.player, s.display, s.sound, s.aiming, s.bindings.rows, s.gamepad}[s.tab](f, rows)
	})
	if u.WayOut(&buttons, "Back") {
		f.Pop()
	}
	if s.tab == controlsTab && u.Button(buttons.CutRight(170), "Reset the keys") {
		s.Settings.Keys, s.bindings.note = settings.DefaultBindings(), ""
	}
	if note := s.note(); note != "" {
		u.Label(buttons.Inset(2*ui.Gap, 0), note, ui.Text(ui.Small, ui.Amber))
	}
	s.bindings.prompt(u)
}

func (s *settingsScreen) note() string {
	if s.Settings.Broken != nil {
		return "The settings file is broken, so changes last for this run only."
	}
	return s.bindings.note
}

func (s *settingsScreen) player(f *window.Frame, rows *ui.Rect) {
	u, set := f.UI, s.Settings
	u.Field(rows.Row(), "Your name", &set.Name, ui.Field{Max: settings.MaxNameBytes})
	u.Field(rows.Row(), "Party", &set.Party, ui.Field{Max: settings.MaxNameBytes, Private: true, Placeholder: "A word shared with friends"})
	u.Tip("Team balance keeps together the players who give the same word.")
	u.Toggle(rows.Row(), "Replay your deaths", &set.Display.DeathReplay)
	u.Tip("Shows the last two seconds from the killer's side, in modes where you come back.")
	u.Toggle(rows.Row(), "Record sessions", &set.Record)
	u.Tip("Keeps a recording of everything from the main menu to quit. A change takes effect at the next start.")
}

func (s *settingsScreen) sound(f *window.Frame, rows *ui.Rect) {
	set := s.Settings
	for _, volume := range []struct {
		label string
		share *float64
	}{{"Volume", &set.Volume}, {"Effects", &set.Sound.Effects}, {"Music", &set.Sound.Music}, {"Interface", &set.Sound.Interface}} {
		if f.UI.Slider(rows.Row(), volume.label, volume.share, ui.Percent(0, 1)) {
			s.Sound.Click()
		}
	}
}

func (s *settingsScreen) aiming(f *window.Frame, rows *ui.Rect) {
	u, look := f.UI, &s.Settings.Crosshair
	u.Disabled(!s.Settings.Display.CapturePointer, func() {
		u.Slider(rows.Row(), "Mouse sensitivity", &s.Settings.Mouse.Sensitivity,
			ui.Range{Min: settings.MinSensitivity, Max: settings.MaxSensitivity, Step: 0.05, Format: "%.2f×"})
	})
	u.Label(rows.CutTop(22).Moved(10, -6), "In play, while Display keeps the mouse in the window. At 1 it moves as on the desktop.", ui.Text(ui.Small, ui.Dim))
	u.Section(rows, "Crosshair")
	choose := func(label string, word *string, words []string) {
		var titles []string
		for _, w := range words {
			titles = append(titles, ui.Capitalised(w))
		}
		if at := slices.Index(words, *word); u.Choice(rows.Row(), label, &at, titles...) {
			*word = words[at]
		}
	}
	choose("Shape", &look.Shape, settings.CrosshairShapes())
	choose("Colour", &look.Colour, settings.CrosshairColours())
	u.Slider(rows.Row(), "Size", &look.Size, ui.Percent(settings.MinCrosshair, settings.MaxCrosshair))
	u.Toggle(rows.Row(), "Open as wide as the next shot may stray", &look.Spread)
	samples := rows.CutTop(130)
	rows.CutTop(ui.Gap)
	for i, ground := range []ui.Colour{ui.RGB(18, 24, 44), ui.RGB(62, 96, 58), ui.RGB(170, 160, 132)} {
		r := samples.Column(i, 3)
		u.Fill(r, ground)
		hud.DrawCrosshair(&u.Canvas, r.Centre(), look, float32(10*i))
	}
}

func (s *settingsScreen) display(f *window.Frame, rows *ui.Rect) {
	u, d := f.UI, &s.Settings.Display
	u.Toggle(rows.Row(), "Fullscreen", &d.Fullscreen)
	u.Toggle(rows.Row(), "Wait for the display (vsync)", &d.VSync)
	limit := float64(d.MaxFPS)
	if u.Slider(rows.Row(), "Frame rate limit", &limit, ui.Range{Min: 30, Max: 360, Step: 15, Format: "%.0f fps"}) {
		d.MaxFPS = int(limit)
	}
	s.quality(u, rows)
	changed := u.Slider(rows.Row(), "Interface scale", &s.scale, ui.Percent(settings.MinScale, settings.MaxScale))
	if s.scaling = s.scaling || changed; !s.scaling {
		s.scale = d.Scale
	} else if !f.In.Held(input.MouseLeft) {
		d.Scale, s.scaling = s.scale, false
	}
	u.Toggle(rows.Row(), "Keep the mouse in the window", &d.CapturePointer)
	u.Tip("During play. Switch it off for a pen, a remote desktop or a virtual machine.")
	u.Toggle(rows.Row(), "Minimap", &d.Minimap)
	u.Toggle(rows.Row(), "Net graph", &d.NetGraph)
	u.Tip("Shows why you rubber-band: silences, late inputs and corrections, as they happen.")
	u.Toggle(rows.Row(), "Astral body: a ghost where the server last saw you", &d.AstralBody)
	u.Tip("You see your own moves before the server does. The further the ghost trails, the slower your connection.")
	u.Toggle(rows.Row(), "Colour-blind team colours", &d.ColourBlind)
	swatches := rows.Row()
	for i, team := range []arena.Team{arena.Metropolis, arena.Resistance} {
		r, colour := swatches.Column(i, 2), hud.TeamColour(s.Palette(), team)
		u.Sweep(r, colour.Fade(0.35), colour.Fade(0.04))
		u.Icon(r.CutLeft(44).Inset(0, 6), hud.TeamIcon(team), colour)
		u.Label(r, hud.TeamName(team), ui.Text(ui.Normal, colour).Bold())
	}
}

func (s *settingsScreen) quality(u *ui.UI, rows *ui.Rect) {
	d, now := &s.Settings.Display, s.Quality()
	percent := func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
	scales := []float64{0, 1, 0.75, settings.MinRenderScale}
	if !slices.Contains(scales, d.RenderScale) {
		scales = append(scales, d.RenderScale) // from the file or the console
	}
	labels := []string{"Automatic (" + percent(now.Scale) + ")"}
	for _, scale := range scales[1:] {
		labels = append(labels, percent(scale))
	}
	if at := slices.Index(scales, d.RenderScale); u.Choice(rows.Row(), "Render scale", &at, labels...) {
		d.RenderScale = scales[at]
	}
	u.Tip("Draws the world smaller and stretches it, which is faster. Text stays sharp.")

	kinds, automatic := []string{settings.AutoLighting, settings.HighLighting, settings.LowLighting}, "Automatic (high)"
	if now.LowLighting {
		automatic = "Automatic (low)"
	}
	if at := slices.Index(kinds, d.Lighting); u.Choice(rows.Row(), "Lighting", &at, automatic, "High", "Low") {
		d.Lighting = kinds[at]
	}
	u.Tip("Low has softer lamp shadows and still water. Whom you can see never changes.")
}

func (s *settingsScreen) gamepad(f *window.Frame, rows *ui.Rect) {
	u, pad := f.UI, &s.Settings.Gamepad
	u.Slider(rows.Row(), "Dead zone", &pad.DeadZone, ui.Percent(0, 0.6))
	u.Tip("How far a stick must tilt before it counts. Raise it if you drift.")
	u.Toggle(rows.Row(), "Swap the sticks", &pad.SwapSticks)
	text := rows.Inset(10, 0)
	u.Paragraph(&text, "The left stick moves or drives, and the right stick aims. The buttons are under Controls. "+
		"In menus, A chooses, B goes back and the shoulder buttons turn the tabs. Start opens the menu in a match.", ui.Text(ui.Small+1, ui.Dim))
	rows.CutTop(text.Y - rows.Y + ui.Gap)
}
