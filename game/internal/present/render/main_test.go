package render

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"hypersomnia/game/internal/present/ui/paint"
)

// insideXvfb is set in the process that has a display of its own.
const insideXvfb = "HYPERSOMNIA_VIEW_TEST"

// testLoop runs the tests within one update, since pixels can be read only inside the game loop.
type testLoop struct {
	m    *testing.M
	code int
}

func (l *testLoop) Update() error {
	l.code = l.m.Run()
	return ebiten.Termination
}

func (*testLoop) Draw(*ebiten.Image)         {}
func (*testLoop) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	loop := &testLoop{m: m}
	var err error
	if os.Getenv(insideXvfb) != "" {
		err = ebiten.RunGame(loop)
	} else {
		again := exec.Command("xvfb-run", append([]string{"--auto-servernum"}, os.Args...)...)
		again.Env, again.Stdout, again.Stderr = append(os.Environ(), insideXvfb+"=1"), os.Stdout, os.Stderr
		err = again.Run()
	}
	if errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("these tests need Xvfb, which make test installs: %w", err)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(loop.code)
}

var sharedView = sync.OnceValues(func() (*View, error) {
	painter, err := paint.New("")
	if err != nil {
		return nil, err
	}
	return New(context.Background(), painter)
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
