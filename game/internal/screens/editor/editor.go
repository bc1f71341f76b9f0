package editor

import (
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/game/internal/present/art"
	"hypersomnia/game/internal/present/input"
	"hypersomnia/game/internal/present/render"
	"hypersomnia/game/internal/present/ui"
	"hypersomnia/game/internal/present/ui/paint"
	"hypersomnia/game/internal/present/window"
	"hypersomnia/game/internal/screens/editor/draft"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/saved"
)

// Options are what an editor needs.
type Options struct {
	Window *window.Window
	View   *render.View
	// Draft is the map to start with. With none, the editor starts on a blank one.
	Draft *draft.Draft
	// Playtest pushes a match. It calls prepare, on any goroutine, with the player's key.
	Playtest func(prepare func(key [32]byte) (*saved.Game, error))
}

// Editor is the screen.
type Editor struct {
	log      *slog.Logger
	playtest func(func(key [32]byte) (*saved.Game, error))
	painter  *paint.Painter
	picture  picture

	draft     *draft.Draft
	keeper    *draft.Keeper
	discarded bool // its maker chose to leave without saving

	camera    camera
	tools     toolbox
	gesture   *gesture
	path      *path
	clipboard draft.Clip
	prefabs   []draft.Prefab
	trials    trials
	overlays  overlays
	status    status
	problem   int // the row chosen in the list of problems

	// lastFolder is where an image or a height file was last taken from.
	lastFolder string
	// shownImages are the files of the images that the painter has.
	shownImages [arena.MaxImages]string

	// dialog, if set, lays out a modal each frame. A job is one too, and has the draft until it ends.
	dialog func(f *window.Frame)
	job    *job
}

// New returns an editor, ready to be pushed on the window.
func New(o Options) (*Editor, error) {
	e := &Editor{
		log: o.Window.Log, playtest: o.Playtest, painter: o.Window.Painter, picture: picture{pane: o.View.NewPane()},
		tools: newToolbox(), trials: newTrials(), lastFolder: ".",
	}
	if err := e.drawPreviews(o.View); err != nil {
		return nil, err
	}
	e.loadPrefabs()
	d := o.Draft
	if d == nil {
		var err error
		if d, err = draft.Blank(draft.BlankSide, draft.BlankSide); err != nil {
			return nil, err
		}
	}
	e.adopt(d, draft.NewAutosave(autosaveFolder()))
	e.offerRecovery(o.Draft == nil)
	return e, nil
}

// adopt makes d the map being edited. Whatever was unsaved in the last one has been asked about.
func (e *Editor) adopt(d *draft.Draft, autosave draft.Autosave) {
	if e.keeper != nil {
		e.report(e.keeper.Close(true))
	}
	e.draft, e.keeper, e.problem = d, draft.NewKeeper(d, autosave), -1
	e.camera.showWhole, e.overlays.lit = true, d.Map.Time != arena.Night
	e.overlays.traffic.show(nil)
	e.log.Debug("editing", "file", d.Path, "objects", len(d.Map.Objects))
}

// Name implements window.Screen.
func (*Editor) Name() string { return "editor" }

// Update implements window.Screen.
func (e *Editor) Update(f *window.Frame) {
	u := f.UI
	u.PointerOnly()
	if e.path != nil && f.In.Pressed(input.MouseLeft) && !e.camera.pointedAt(f.In) {
		e.gesture = nil
		e.endPath() // before a panel changes its tool or its map
	}
	e.followImages()
	dialog, area := e.dialog, u.Bounds()
	e.topBar(f, area.CutTop(barHeight))
	e.viewBar(f, area.CutTop(viewBarHeight))
	e.statusBar(f, area.CutBottom(statusHeight))
	e.toolPanel(f, area.CutLeft(panelWidth))
	e.sidePanel(u, area.CutRight(panelWidth))
	e.camera.frame(area, e.draft.Map.Size())
	f.LogArea, f.ProfileArea = ui.Rect{X: area.X, Y: area.Y + ui.Gap, W: area.W - ui.Gap, H: 150}, area.Inset(ui.Gap, ui.Gap)

	if dialog != nil {
		dialog(f)
	} else if e.dialog == nil {
		e.steer(f)
		e.point(f)
		if e.gesture == nil && e.path != nil {
			e.pathKeys(f.In)
		}
		if e.gesture == nil && e.path == nil {
			e.shortcuts(f)
		}
	}
	e.camera.frame(area, e.draft.Map.Size()) // again, since it may have moved or been given another map
	f.HUD.Clipped(area, func() { e.markUp(f) })
	if e.job == nil {
		// Everything from a press to its release is one step, and so is all that is typed in a field.
		if !f.In.Held(input.MouseLeft) && !u.WantsKeys() && e.path == nil {
			e.draft.Commit()
		}
		e.report(e.keeper.Tick(f.Now))
	}
}

// Covered implements window.Coverable: work is autosaved during a playtest too.
func (e *Editor) Covered(f *window.Frame) {
	if e.job == nil {
		e.draft.Commit()
		e.report(e.keeper.Tick(f.Now))
	}
}

// Draw implements window.Scene.
func (e *Editor) Draw(dst *ebiten.Image, f *window.Frame) {
	camera := e.camera.inPixels(f)
	options := render.Options{Daylight: !e.overlays.lit, NoRoofs: !e.roofsShow(), Palette: paletteOf(f)}
	e.picture.draw(dst, pictureKey{e.draft, e.draft.Revision(), camera, options})
	e.overlays.draw(dst, camera, e.draft, paletteOf(f))
}

func paletteOf(f *window.Frame) art.Palette {
	return art.Palette{ColourBlind: f.Settings.Display.ColourBlind}
}

// roofsShow is false while roofs would hide the work: what is being placed, or what an overlay shows.
func (e *Editor) roofsShow() bool {
	o := &e.overlays
	return !o.noRoofs && !o.sight.on && !o.collision && (!e.tools.stamping() || e.tools.kind == arena.Roof)
}

// MayQuit implements window.Guard.
func (e *Editor) MayQuit() bool {
	if e.job != nil {
		e.job.cancel()
		return false
	}
	if e.discarded || !e.draft.Unsaved() {
		return true
	}
	e.gesture = nil
	e.endPath()
	e.askAboutUnsaved(func(f *window.Frame) {
		e.discarded = true
		f.Quit()
	})
	return false
}

// Close implements window.Closer. Work that nobody was asked about is kept for recovery.
func (e *Editor) Close() {
	if e.job != nil {
		e.job.cancel()
		<-e.job.done
	}
	e.picture.release()
	e.report(e.keeper.Close(e.discarded))
}

func (e *Editor) leave(f *window.Frame) {
	e.unlessUnsaved(f, func(f *window.Frame) {
		e.discarded = true
		f.Pop()
	})
}

// showProblem looks at the object at fault and selects it, or picks the tool that adds what is missing.
func (e *Editor) showProblem(p arena.Problem) {
	if p.Object == arena.NoObject {
		e.tools.choose(p.Kind)
		e.tools.stamps[p.Kind].Team = p.Team
		return
	}
	e.tools.tool = selectTool
	e.camera.show(p.Pos, fixed.Vec{})
	// The list can be an edit behind the map.
	if objects := e.draft.Map.Objects; p.Object < len(objects) && objects[p.Object].Pos == p.Pos {
		e.draft.Select(p.Object)
	}
}

// report warns of an error that needs no answer.
func (e *Editor) report(err error) {
	if err != nil {
		e.log.Warn(err.Error())
	}
}
