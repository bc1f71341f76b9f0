// Build writes the files of the built-in maps into the folder that it is given.
package main

import (
	"log"
	"os"
	"path/filepath"

	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/arena/design"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: build FOLDER")
	}
	maps, err := design.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range maps {
		if err := write(filepath.Join(os.Args[1], m.Name+arena.Extension), m); err != nil {
			log.Fatal(err)
		}
	}
}

// write leaves a file alone if it holds the same map. Its bytes are the map's
// identity, and another Go release may compress differently.
func write(path string, m *arena.Map) error {
	if old, _, err := arena.Load(path); err == nil && old.Equal(m) {
		return nil
	}
	return arena.Save(path, m)
}
