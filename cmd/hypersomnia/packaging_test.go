//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheManualHasEveryCommandAndFlag(t *testing.T) {
	page := strings.ReplaceAll(string(launch(t, t.TempDir(), "manual").succeeds()), `\-`, "-")
	for _, command := range newParser(new(commands)).Model.Leaves(true) {
		_, section, found := strings.Cut(page, "\n.SS \""+command.Summary()+"\"\n")
		section, _, _ = strings.Cut(section, "\n.S")
		for _, flag := range command.Flags {
			found = found && (flag.Hidden || strings.Contains(section, "--"+flag.Name))
		}
		if !found {
			t.Errorf("%s is not all in the manual:\n%s", command.Path(), section)
		}
	}
}

func TestCompletionFollowsTheCommandDefinitions(t *testing.T) {
	model := newParser(new(commands)).Model.Node
	for typed, want := range map[string]string{
		"ma": "map", "map i": "import info", "--no-r": "--no-record", "--verbose lab --tran": "--transport",
		"lab --transport ": "enet virtual", "lab --transport = v": "virtual", "lab --transport=v": "--transport=virtual",
		"lab --headless --record ": ":files", "lab --seed ": "", "lab --map lab --sy": "--sync",
		"replay ve": "verify :files", "replay a.hsrec --a": "--at", "map info a ": "", "nonsense ": "",
	} {
		if got := strings.Join(completions(model, strings.Split(typed, " ")), " "); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestBashCompletesCommandsAndFiles(t *testing.T) {
	const script = `. ../../packaging/completion/hypersomnia.bash
		COMP_WORDS=(hypersomnia replay ve) COMP_CWORD=2
		_hypersomnia hypersomnia ve; echo "${COMPREPLY[@]}"`
	if got := string(must(exec.Command("bash", "-c", script).Output())); got != "verify version.go\n" {
		t.Errorf("got %q", got)
	}
}

func TestAwayFromDebianAMissingStaticChipmunkIsNamed(t *testing.T) {
	tools := t.TempDir() // a PATH without apt-get
	for _, tool := range []string{"cc", "as", "ld", "go", "dirname", "mktemp", "rm"} {
		must(0, os.Symlink(must(exec.LookPath(tool)), filepath.Join(tools, tool)))
	}
	const lacksIt = "#!/bin/sh\nfor word; do [ $word != -l:libchipmunk.a ] || exit 1; done\nexec cc \"$@\"\n"
	must(0, os.WriteFile(filepath.Join(tools, "lacks-it"), []byte(lacksIt), 0o644))
	for compiler, want := range map[string]string{"cc": "", "/bin/sh " + filepath.Join(tools, "lacks-it"): "libchipmunk.a"} {
		need := exec.Command("../../scripts/need.sh", "build")
		need.Env = append(os.Environ(), "PATH="+tools, "CC="+compiler)
		if said, err := need.CombinedOutput(); (err == nil) != (want == "") || !strings.Contains(string(said), want) {
			t.Errorf("with %s: %v: %s", compiler, err, said)
		}
	}
}
