// Package winetest lets a test on Linux run a program for Windows under wine. It installs what it needs,
// so only tests behind a build tag may use it.
package winetest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Path returns a file of the repository.
func Path(name string) string {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), name)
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
