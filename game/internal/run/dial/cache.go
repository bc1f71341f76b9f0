package dial

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"path/filepath"
	"slices"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/sim/arena"
)

// maxCacheBytes keeps servers from filling a player's disk. The maps used longest ago go first.
const maxCacheBytes = 512 << 20

// cachePath is made of the hash alone, so a map's name never reaches the file system.
func cachePath(hash [sha256.Size]byte) string {
	return userfiles.Data("map-cache", hex.EncodeToString(hash[:])+arena.Extension)
}

// loadMap returns nil for a map that is not cached. The client checks the hash.
func loadMap(hash [sha256.Size]byte) []byte {
	file, err := userfiles.ReadFile(cachePath(hash), arena.MaxFileBytes)
	if err != nil {
		return nil
	}
	userfiles.Touch(cachePath(hash)) // at worst it is trimmed early
	return file
}

func storeMap(hash [sha256.Size]byte, file []byte) error {
	if err := userfiles.WriteFile(cachePath(hash), file, 0o644); err != nil {
		return err
	}
	return trimCache(filepath.Dir(cachePath(hash)), maxCacheBytes)
}

func trimCache(dir string, limit int64) error {
	maps, err := userfiles.List(dir)
	if err != nil {
		return err
	}
	maps = slices.DeleteFunc(maps, func(info fs.FileInfo) bool { return filepath.Ext(info.Name()) != arena.Extension })
	slices.SortFunc(maps, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range maps {
		if limit -= info.Size(); limit < 0 {
			if err := userfiles.Remove(filepath.Join(dir, info.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}
