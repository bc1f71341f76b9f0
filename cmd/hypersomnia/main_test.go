package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hypersomnia": main})
}

// TestScripts runs testdata/*.txtar, each with no display and a home of its own.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			e.Setenv("HYPERSOMNIA_HOME", filepath.Join(e.WorkDir, "home"))
			e.Setenv("HYPERSOMNIA_LOOPBACK", "1")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "same-key": sameKey},
	})
}

// exits is the script command "exits CODE PROGRAM ARGUMENTS...".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGUMENTS...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// sameKey is the script command "same-key KEY FILE": the last output and the file are JSON with one value for that key.
func sameKey(ts *testscript.TestScript, _ bool, args []string) {
	var printed, saved map[string]json.RawMessage
	ts.Check(errors.Join(json.Unmarshal([]byte(ts.ReadFile("stdout")), &printed), json.Unmarshal([]byte(ts.ReadFile(args[1])), &saved)))
	if key := args[0]; saved[key] == nil || !bytes.Equal(printed[key], saved[key]) {
		ts.Fatalf("%s is %s, and in %s it is %s", key, printed[key], args[1], saved[key])
	}
}

func TestJSONPrintsOneObjectEvenOnFailure(t *testing.T) {
	var out bytes.Buffer
	e := env{stdout: &out, json: true, endProgress: func() {}}
	if e.finish(usagef("bad flags")) == nil || out.Len() > 0 {
		t.Errorf("wrong usage printed %q", &out)
	}
	for range 2 {
		if e.finish(errors.New("no such map")) == nil {
			t.Error("the error was lost")
		}
	}
	if want := "{\n  \"error\": \"no such map\"\n}\n"; out.String() != want {
		t.Errorf("printed %q", &out)
	}
}
