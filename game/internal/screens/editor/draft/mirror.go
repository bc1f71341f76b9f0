package draft

import (
	"image"

	"hypersomnia/cosmos/terrain"
	"hypersomnia/game/internal/sim/arena"
)

// mirror is a copy of a map for another goroutine to read. Bringing it up to
// date copies only the chunks of terrain that were edited.
type mirror struct {
	arena.Map
	source    *terrain.Field
	revisions map[image.Point]uint32
}

func (m *mirror) follow(live *arena.Map) {
	m.Name, m.Setting, m.Images, m.Objects = live.Name, live.Setting, live.Images, append(m.Objects[:0], live.Objects...)
	fresh := m.source != live.Terrain
	if fresh {
		m.source, m.Terrain, m.revisions = live.Terrain, live.Terrain.Clone(), map[image.Point]uint32{}
	}
	for y := 0; y*terrain.ChunkSide < m.source.Height(); y++ {
		for x := 0; x*terrain.ChunkSide < m.source.Width(); x++ {
			chunk, revision := image.Pt(x, y), m.source.Revision(x, y)
			if m.revisions[chunk] == revision {
				continue
			}
			if m.revisions[chunk] = revision; !fresh {
				m.copyChunk(chunk.Mul(terrain.ChunkSide))
			}
		}
	}
}

func (m *mirror) copyChunk(corner image.Point) {
	const across = terrain.ChunkSide / tileSide
	for i := range across * across {
		at := corner.Add(image.Pt(i%across, i/across).Mul(tileSide))
		readTile(m.source, at).write(m.Terrain, at)
	}
}
