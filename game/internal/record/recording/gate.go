package recording

import "io"

// maxHeldBytes is hours of menus.
const maxHeldBytes = 16 << 20

// gate holds back a recording's first bytes, so that an older file is replaced only once there is something to record.
type gate struct {
	out  io.Writer
	held []byte
	open bool
}

func (g *gate) Write(data []byte) (int, error) {
	if !g.open && len(g.held) < maxHeldBytes {
		g.held = append(g.held, data...)
		return len(data), nil
	}
	if g.open = true; g.held != nil {
		if _, err := g.out.Write(g.held); err != nil {
			return 0, err
		}
		g.held = nil
	}
	return g.out.Write(data)
}
