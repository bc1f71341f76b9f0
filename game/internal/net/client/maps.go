package client

import (
	"crypto/sha256"
	"fmt"

	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/sim/arena"
	"hypersomnia/game/internal/sim/match"
	"hypersomnia/netproto/link"
)

// mapLoader finds or downloads the map that a Welcome names, and makes the match from both.
type mapLoader struct {
	*shared
	match    *match.Match
	download []byte
}

// begin reports whether the match is ready. If not, it has asked for the map.
func (l *mapLoader) begin() (ready bool, err error) {
	if file := l.find(); file != nil {
		return true, l.load(file)
	}
	if l.welcome.MapBytes == 0 || l.welcome.MapBytes > arena.MaxFileBytes {
		return false, fmt.Errorf("map %q has %d bytes, and the limit is %d", l.view.MapName, l.welcome.MapBytes, arena.MaxFileBytes)
	}
	l.send(link.Reliable, &wire.MapRequest{Match: l.welcome.Match})
	return false, nil
}

// find goes by hash alone, never by name: in the last match, the cache and the binary.
func (l *mapLoader) find() []byte {
	wanted := func(file []byte) bool { return file != nil && sha256.Sum256(file) == l.welcome.MapHash }
	if l.match != nil && wanted(l.match.MapFile) {
		return l.match.MapFile
	}
	if l.config.LoadMap != nil {
		if file := l.config.LoadMap(l.welcome.MapHash); wanted(file) {
			return file
		}
	}
	for _, name := range arena.BuiltinNames() {
		if file := arena.BuiltinFile(name); wanted(file) {
			return file
		}
	}
	return nil
}

// add takes the next piece of the download, and reports whether the match is ready.
func (l *mapLoader) add(data []byte) (ready bool, err error) {
	if l.download = append(l.download, data...); len(l.download) < int(l.welcome.MapBytes) {
		return false, nil
	}
	file := l.download
	l.download = nil
	if err = l.load(file); err == nil && l.config.StoreMap != nil {
		if err := l.config.StoreMap(l.welcome.MapHash, file); err != nil {
			l.log.Warn("the map can't be cached", "error", err)
		}
	}
	return true, err
}

func (l *mapLoader) load(mapFile []byte) (err error) {
	if l.match, err = protocol.MatchOf(&l.welcome, mapFile); err == nil {
		l.match.Server = l.serverKey
	}
	return err
}
