package arena

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
)

//go:generate go run hypersomnia/game/internal/tools/buildmaps builtin

//go:embed builtin
var builtin embed.FS

// BuiltinNames returns the names of the maps inside the binary, smallest first.
func BuiltinNames() []string { return []string{"arena", "docks", "town", "island"} }

// BuiltinFile returns the encoded form of a built-in map, or nil if none has that name.
func BuiltinFile(name string) []byte {
	file, _ := builtin.ReadFile("builtin/" + name + Extension)
	return file
}

// Load returns the built-in map of that name, or else the map in that file,
// with its encoded form. A map's identity is the SHA-256 of those bytes.
func Load(nameOrFile string) (*Map, []byte, error) {
	file, err := read(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%w (the built-in maps are %s)", err, strings.Join(BuiltinNames(), ", "))
	}
	if err != nil {
		return nil, nil, err
	}
	m, err := Decode(file)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", nameOrFile, err)
	}
	return m, file, nil
}

// Save replaces the file at path with the map. If it fails, or the process
// dies, the file is the old one or the new one, whole.
func Save(path string, m *Map) error {
	file, err := Encode(m)
	if err != nil {
		return err
	}
	return userfiles.WriteFile(path, file, 0o644)
}

// NameOf returns the name for a map that is kept in the file at path.
func NameOf(path string) string {
	return CleanName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// read stops at the header of a file that it rules out, and otherwise one byte
// past the length that the header gives, so a huge or endless file costs nothing.
func read(nameOrFile string) ([]byte, error) {
	if file := BuiltinFile(nameOrFile); file != nil {
		return file, nil
	}
	f, err := userfiles.Open(nameOrFile)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil && info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: %w: %d bytes, and the limit is %d", nameOrFile, ErrOversized, info.Size(), MaxFileBytes)
	}
	head, err := io.ReadAll(io.LimitReader(f, int64(headerBytes)))
	if err != nil {
		return nil, err
	}
	h, err := DecodeHeader(head)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrFile, err)
	}
	body, err := io.ReadAll(io.LimitReader(f, h.fileBytes()-int64(headerBytes)+1))
	return append(head, body...), err
}
