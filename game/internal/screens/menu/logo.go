package menu

import "hypersomnia/game/internal/present/ui"

// tubesOf returns the tubes that a letter is bent from, on a grid 4 wide and 6 high. Each pair of digits is a corner.
func tubesOf(letter rune) []string {
	return map[rune][]string{
		'A': {"060110304146", "0444"},
		'E': {"401001051646", "0333"},
		'H': {"0006", "4046", "0343"},
		'I': {"0006"},
		'M': {"0600", "002340", "4046"},
		'N': {"0600", "0046", "4640"},
		'O': {"103041453616050110"},
		'P': {"06003041423303"},
		'R': {"06003041423303", "2346"},
		'S': {"40100102133344453606"},
		'Y': {"002340", "2326"},
	}[letter]
}

// drawLogo writes the game's name in neon across the top of r, and cuts off the room that it took.
func drawLogo(c *ui.Canvas, r *ui.Rect) {
	const name, split, cells = "HYPERSOMNIA", len("HYPER"), 58
	cell := r.W / cells
	row := r.CutTop(7 * cell)
	for i, letter := range name {
		colour := ui.Cyan
		if i >= split {
			colour = ui.Magenta
		}
		var width float32
		for _, tube := range tubesOf(letter) {
			var points []ui.Point
			for j := 0; j < len(tube); j += 2 {
				x, y := float32(tube[j]-'0'), float32(tube[j+1]-'0')
				points, width = append(points, ui.Point{X: row.X + (x+(6-y)*0.14)*cell, Y: row.Y + y*cell*1.1}), max(width, x)
			}
			c.Tube(cell*0.5, cell*1.2, colour, points...)
			c.Line(cell*0.2, ui.White.Fade(0.9), points...)
		}
		row.CutLeft((width + 1.7) * cell)
	}
}
