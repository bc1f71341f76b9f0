package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"math"
	"strings"
	"sync"
	"testing"

	"hypersomnia/cosmos/fixed"
	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/present/scene"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/rules"
	"hypersomnia/physics"
)

var sharedBank = sync.OnceValue(newBank)

// rig is a listener at (100, 100), with a wall 4 m above.
type rig struct {
	*Player
	scene  scene.Scene
	number uint64
	weapon rules.Weapon
}

func newRig(t *testing.T) *rig {
	t.Helper()
	const m = fixed.Metre
	walls, err := physics.NewScene(fixed.Vec{X: 200 * m, Y: 200 * m}, nil,
		[]physics.Wall{{Shape: physics.Box(6*m, m), Pos: fixed.Vec{X: 100 * m, Y: 96 * m}, Layer: arena.LayerTall}})
	if err != nil {
		t.Fatal(err)
	}
	ground, err := terrain.New(200, 200)
	if err != nil {
		t.Fatal(err)
	}
	setup := &rules.Setup{Scene: walls, Map: &arena.Map{Terrain: ground}, Tuning: rules.DefaultTuning()}
	r := &rig{Player: newPlayer(), weapon: rules.Rifle, scene: scene.Scene{Setup: setup, Eye: scene.Vec{X: 100, Y: 100}, HasEye: true}}
	r.scene.Viewer, r.scene.Team = 1, arena.Resistance
	r.listener.Store(&listener{bank: sharedBank(), mixer: &r.mixer})
	r.Hear(&r.scene)
	return r
}

func (r *rig) happen(kind rules.EventKind, x, y float64) *rig {
	r.number++
	r.scene.Effects = append(r.scene.Effects, scene.Effect{
		Pose: scene.Pose{Pos: r.scene.Eye.Add(scene.Vec{X: x, Y: y})}, Kind: kind, Player: 1, Victim: rules.Nobody,
		Weapon: r.weapon, Amount: int32(10 * fixed.Metre), Number: r.number,
	})
	r.Hear(&r.scene)
	return r
}

// output describes some of the mixer's stream.
type output struct {
	left, right, peak float64
	// crossings counts the left ear's changes of sign, which rise with pitch and brightness.
	crossings int
}

func (r *rig) listen(seconds float64) (o output) {
	frame, before := make([]byte, 480*frameBytes), 0.0
	for range int(seconds * 100) {
		n, _ := r.mixer.Read(frame)
		for i := 0; i < n; i += frameBytes {
			left := float64(math.Float32frombits(binary.LittleEndian.Uint32(frame[i:])))
			right := float64(math.Float32frombits(binary.LittleEndian.Uint32(frame[i+4:])))
			o.left, o.right, o.peak = o.left+left*left, o.right+right*right, max(o.peak, math.Abs(left), math.Abs(right))
			if left*before < 0 {
				o.crossings++
			}
			before = left
		}
	}
	return o
}

func TestEveryEventIsHeardAndThenEnds(t *testing.T) {
	for kind := range rules.EventKindCount {
		if kind == rules.Shot-1 {
			continue // a boundary among the kinds, not an event
		}
		r := newRig(t).happen(kind, 1, 1)
		if o := r.listen(4); !(o.peak > 0.02 && o.peak <= 1) {
			t.Errorf("event %d peaks at %.3f", kind, o.peak)
		}
		if o := r.listen(0.1); o.peak > 1e-4 || len(r.mixer.voices) > 0 {
			t.Errorf("event %d still sounds after 4 s", kind)
		}
	}
}

func TestASoundStartsInTheNextBuffer(t *testing.T) {
	r := newRig(t)
	r.Click()
	if o := r.listen(0.01); o.peak < 0.05 {
		t.Errorf("the first 10 ms peak at %.3f", o.peak)
	}
}

func TestAShotIsPlacedBySideDistanceAndWalls(t *testing.T) {
	shot := func(x, y float64) output { return newRig(t).happen(rules.Shot, x, y).listen(0.5) }
	if left, right := shot(-10, 0), shot(10, 0); left.left < 4*left.right || right.right < 4*right.left {
		t.Errorf("from the left %+v, from the right %+v", left, right)
	}
	near, far, behindWall := shot(0, 8), shot(0, 30), shot(0, -8)
	if far.left == 0 || far.left > near.left/4 {
		t.Errorf("near %+v, far %+v", near, far)
	}
	if behindWall.left >= near.left || behindWall.crossings >= near.crossings {
		t.Errorf("in the open %+v, behind a wall %+v", near, behindWall)
	}
	if o := shot(rules.Shot.Earshot().Float()+0.1, 0); o.peak != 0 {
		t.Errorf("out of earshot %+v", o)
	}
}

func TestAnEffectIsPlayedOnceHoweverManyFramesShowIt(t *testing.T) {
	r := newRig(t).happen(rules.Shot, 1, 0)
	r.Hear(&r.scene)
	other := r.scene
	r.Hear(&other)
	if len(r.mixer.voices) != 1 {
		t.Errorf("%d voices", len(r.mixer.voices))
	}
}

func TestADinIsBoundedInVoicesAndLevel(t *testing.T) {
	r := newRig(t)
	for range 300 {
		r.happen(rules.Explosion, 1, 0)
	}
	if voices, o := len(r.mixer.voices), r.listen(0.3); voices != maxVoices || !(o.peak <= 1) {
		t.Errorf("%d voices peak at %.3f", voices, o.peak)
	}
}

func TestAnEngineRisesWithSpeedAndStopsWithItsScene(t *testing.T) {
	r := newRig(t)
	drive := func(speed float64) (o output) {
		r.scene.Trucks = []scene.Truck{{Pose: scene.Pose{Pos: r.scene.Eye}, Vel: scene.Vec{X: speed}, Driven: true}}
		for range 3 {
			r.scene.Time += 0.25
			r.Hear(&r.scene)
			o = r.listen(0.25)
		}
		return o
	}
	if idle, fast := drive(0), drive(24); idle.peak < 0.02 || fast.crossings < idle.crossings*3/2 {
		t.Errorf("idle %+v, fast %+v", idle, fast)
	}
	r.listen(2)
	if o := r.listen(0.1); o.peak > 1e-4 {
		t.Errorf("the engine still peaks at %.4f", o.peak)
	}
}

func TestVolumeScalesAndMutes(t *testing.T) {
	peak := func(volume float64) float64 {
		r := newRig(t)
		r.SetVolumes(Volumes{volume, 1, 1, 1})
		return r.happen(rules.Shot, 1, 0).listen(0.1).peak
	}
	if full, half := peak(1), peak(0.5); math.Abs(half-full/4) > 1e-4 || peak(0) != 0 || peak(math.NaN()) != 0 {
		t.Errorf("full %.3f, half %.3f, muted %.3f", full, half, peak(0))
	}
}

func TestWithoutADeviceThePlayerIsSilentAndSaysWhy(t *testing.T) {
	r := newRig(t)
	r.Player = newPlayer()
	var logged strings.Builder
	r.run(slog.New(slog.NewTextHandler(&logged, nil)), func(io.Reader) (device, error) { return device{}, errors.New("no device") })
	if !strings.Contains(logged.String(), "no device") {
		t.Errorf("the log has %q", &logged)
	}
	r.Click()
	r.happen(rules.Shot, 1, 0).happen(rules.Shot, 1, 0).Close()
	if len(r.mixer.voices) != 0 {
		t.Errorf("%d voices wait for a device that will never come", len(r.mixer.voices))
	}
}

func TestCloseStopsTheDevice(t *testing.T) {
	p, stopped := newPlayer(), false
	p.Close()
	p.Close()
	p.run(slog.New(slog.DiscardHandler), func(io.Reader) (device, error) { return device{stop: func() { stopped = true }}, nil })
	if !stopped {
		t.Error("the device is still playing")
	}
}

func TestEveryGunHasASound(t *testing.T) {
	for w, shot := range sharedBank().shots {
		if weapon := rules.Weapon(w); weapon.IsGun() != (len(shot) > 0) {
			t.Errorf("the %s needs a shot in the bank if, and only if, it is a gun", weapon)
		}
	}
}

func TestNoTwoGunsSoundAlike(t *testing.T) {
	heard := map[rules.Weapon]output{}
	for w := range rules.WeaponCount {
		if !w.IsGun() {
			continue
		}
		r := newRig(t)
		r.weapon = w
		o := r.happen(rules.Shot, 0, 1).listen(0.15)
		for other, theirs := range heard {
			if math.Abs(math.Log(o.left/theirs.left)) < 0.1 && math.Abs(math.Log(float64(o.crossings)/float64(theirs.crossings))) < 0.1 {
				t.Errorf("the %s and the %s are as loud and as bright: %+v, %+v", w, other, o, theirs)
			}
		}
		heard[w] = o
	}
}

func TestASuppressedShotIsNotHeardFromAfar(t *testing.T) {
	r := newRig(t)
	r.weapon = rules.Suppressed
	if o := r.happen(rules.Shot, 13, 0).listen(0.2); o.peak != 0 {
		t.Errorf("%+v", o)
	}
}

func TestStepsBehindAWallAreHeardButMuffled(t *testing.T) {
	step := func(y float64) output { return newRig(t).happen(rules.Footstep, 0, y).listen(0.3) }
	open, walled := step(6), step(-6)
	if walled.peak < 0.02 || walled.left >= open.left || walled.crossings >= open.crossings {
		t.Errorf("in the open %+v, behind a wall %+v", open, walled)
	}
	if o := step(rules.Footstep.Earshot().Float() + 0.1); o.peak != 0 {
		t.Errorf("out of earshot %+v", o)
	}
}

func TestEachVolumeMutesOnlyItsOwnSounds(t *testing.T) {
	sources := []func(*rig){func(r *rig) { r.happen(rules.Shot, 1, 0) }, (*rig).Music, (*rig).Click}
	for muted, volumes := range []Volumes{{1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}} {
		for i, play := range sources {
			r := newRig(t)
			r.SetVolumes(volumes)
			play(r)
			if o := r.listen(0.5); (o.peak == 0) != (i == muted) {
				t.Errorf("at %+v, source %d peaks at %.3f", volumes, i, o.peak)
			}
		}
	}
}

func TestMusicPlaysWhileItIsAskedFor(t *testing.T) {
	r := newRig(t)
	r.Music()
	r.listen(0.5)
	r.mixer.music.step = 16 * barSteps // the busiest verse
	for range 12 {
		r.Music()
		if o := r.listen(0.5); o.peak < 0.03 || o.peak > 0.7 || len(r.mixer.voices) > maxVoices/2 {
			t.Fatalf("%d voices peak at %.3f", len(r.mixer.voices), o.peak)
		}
	}
	r.listen(2)
	if o := r.listen(0.1); o.peak > 1e-4 {
		t.Errorf("the music still peaks at %.4f", o.peak)
	}
}

func TestThePlantedBombBeepsFasterAsItsFuseBurns(t *testing.T) {
	beeps := func(fuse float64) int {
		r := newRig(t)
		for range 120 {
			fuse, r.scene.Time = fuse-1.0/60, r.scene.Time+1.0/60
			r.scene.Bomb = scene.Bomb{Pos: r.scene.Eye, State: rules.Planted, Fuse: fuse}
			r.Hear(&r.scene)
		}
		return len(r.mixer.voices)
	}
	if early, late := beeps(35), beeps(3); early == 0 || late < 2*early {
		t.Errorf("%d beeps in two seconds at first, and %d at last", early, late)
	}
}

func TestTheTabledSineIsWithinASample(t *testing.T) {
	for radians := -50.0; radians < 50; radians += 0.0037 {
		if got, want := sine(radians), math.Sin(radians); math.Abs(got-want) > 1.0/(1<<16) {
			t.Fatalf("sine(%v) = %v, want %v", radians, got, want)
		}
	}
}
