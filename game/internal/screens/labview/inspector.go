package labview

import (
	"fmt"
	"reflect"
	"strings"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/present/ui"
)

const (
	// maxInspected is how many of a tick's packets are kept, and maxListed how many items of a list are spelt out.
	maxInspected, maxListed = 12, 8
)

// inspected is a message, decoded for reading.
type inspected struct {
	up                  bool
	title, values, bits string
}

func inspect(p client.Packet) inspected {
	var order []string
	total, bits := 0, map[string]int{}
	wire.Itemise(p.Message, func(field string, n int) {
		field, _, _ = strings.Cut(field, ".")
		if _, seen := bits[field]; !seen {
			order = append(order, field)
		}
		total, bits[field] = total+n, bits[field]+n
	})
	for i, field := range order {
		order[i] = fmt.Sprint(field, " ", bits[field])
	}
	return inspected{
		up: p.Up, title: fmt.Sprintf("%s, %d bits", wire.NameOf(p.Message), total),
		values: strings.Trim(spell(reflect.ValueOf(p.Message).Elem()), "{}"), bits: "Bits: " + strings.Join(order, ", "),
	}
}

// spell writes a value without its zero fields, which are most of an input's.
func spell(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) {
				parts = append(parts, v.Type().Field(i).Name+"="+spell(field))
			}
		}
		return "{" + strings.Join(parts, " ") + "}"
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), maxListed) {
			parts = append(parts, spell(v.Index(i)))
		}
		if v.Len() > maxListed {
			parts = append(parts, fmt.Sprint("and ", v.Len()-maxListed, " more"))
		}
		return "[" + strings.Join(parts, " ") + "]"
	default:
		return fmt.Sprint(v)
	}
}

// tap runs on the lab's goroutine.
func (p *labPane) tap(packet client.Packet) {
	if len(p.passing) < maxInspected {
		p.passing = append(p.passing, inspect(packet))
	}
}

// drawPackets lists what the client sent and received in its last tick.
func (p *labPane) drawPackets(c *ui.Canvas, r ui.Rect) {
	p.mu.Lock()
	packets := p.packets
	p.mu.Unlock()

	c.Fill(r, ui.Night.Fade(0.88))
	c.Clipped(r, func() {
		r = r.Inset(10, 6)
		c.Label(r.CutTop(18), ui.Capitalised(ui.Counted(len(packets), "message"))+" in this tick", ui.Text(ui.Tiny, ui.Dim))
		for _, packet := range packets {
			way, colour := "Received ", ui.Green
			if packet.up {
				way, colour = "Sent ", ui.Magenta
			}
			c.Label(r.CutTop(18), way+packet.title, ui.Text(ui.Tiny, colour).Bold())
			c.Paragraph(&r, packet.values, ui.Text(ui.Tiny-1, ui.Ink).Mono())
			c.Paragraph(&r, packet.bits, ui.Text(ui.Tiny-1, ui.Dim).Mono())
		}
	})
}
