package userfiles

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Variable names the environment variable that replaces the config and data folders with one folder.
const Variable = "HYPERSOMNIA_HOME"

// Config returns a path in the folder for settings and keys. It creates nothing.
func Config(elem ...string) string { return under(xdg.ConfigHome, elem) }

// Data returns a path in the folder for recordings, maps, saved games and bans. It creates nothing.
func Data(elem ...string) string { return under(xdg.DataHome, elem) }

func under(system string, elem []string) string {
	root := os.Getenv(Variable)
	if root == "" {
		root = filepath.Join(system, "hypersomnia")
	}
	return filepath.Join(root, filepath.Join(elem...))
}
