package userfiles

import (
	"fmt"

	"github.com/pelletier/go-toml/v2"
)

// ReadVersioned is ReadTOML for a file with a top-level version key. A newer file is refused as such, before its new
// keys could be called unknown.
func ReadVersioned[T any](path string, newest int, into *T) error {
	data, err := ReadText(path, MaxTOMLBytes)
	if err != nil {
		return err
	}
	return DecodeVersioned(path, data, newest, into)
}

// DecodeVersioned is ReadVersioned for what ReadText returned.
func DecodeVersioned[T any](path string, data []byte, newest int, into *T) error {
	var header struct {
		Version int `toml:"version"`
	}
	if toml.Unmarshal(data, &header) == nil && header.Version > newest {
		return fmt.Errorf("%s: version %d is newer than this program, which reads version %d", path, header.Version, newest)
	}
	return DecodeTOML(path, data, into)
}
