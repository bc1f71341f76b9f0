package layout

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A browser downloads all that its screens import, directly or not.
func TestScreensLinkOnlyWhatTheyUse(t *testing.T) {
	const root = "hypersomnia/game/internal/"
	desktopOnly := []string{root + "run/hosting", root + "net/discovery", root + "screens/editor"}
	for screen, unwanted := range map[string][]string{
		"play": desktopOnly, "labview": desktopOnly, "playback": append(slices.Clip(desktopOnly), root+"screens/menu"),
	} {
		linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", root+"screens/"+screen).Output()
		if err != nil {
			t.Fatalf("listing what %s imports: %v", screen, err)
		}
		for pkg := range strings.FieldsSeq(string(linked)) {
			if within(pkg, unwanted...) {
				t.Errorf("screens/%s links %s", screen, pkg)
			}
		}
	}
}
