// Package winetest lets a test on Linux build a program for Windows and run it under wine. It installs what it needs,
// so only tests behind a build tag may use it.
package winetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Path returns a file of the repository.
func Path(name string) string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(self), "..", "..", name)
}

// Build compiles a main package, such as "hypersomnia/cmd/hypersomnia", and returns its .exe.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	exe := filepath.Join(t.TempDir(), filepath.Base(pkg)+".exe")
	run(t, exec.Command(Path("scripts/engine.sh")))
	build := exec.Command("go", "build", "-o", exe, pkg)
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	run(t, build)
	return exe
}

// Command returns a command that runs an .exe, and is killed when the test ends. Its output, environment and exit code
// are the program's own. Paths such as t.TempDir() work as they are.
func Command(t testing.TB, exe string, args ...string) *exec.Cmd {
	t.Helper()
	run(t, exec.Command(Path("scripts/wine.sh"))) // the first time takes a while, which no test should count as the program's
	command := exec.CommandContext(t.Context(), Path("scripts/wine.sh"), append([]string{exe}, args...)...)
	command.WaitDelay = time.Minute // wine's own services hold the output open for some seconds
	return command
}

func run(t testing.TB, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, output)
	}
}
