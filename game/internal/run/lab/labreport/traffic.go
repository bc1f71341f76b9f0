package labreport

import (
	"cmp"
	"slices"
	"strings"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/wire"
	"hypersomnia/game/internal/run/lab"
)

// Traffic adds up the messages of a lab's clients, field by field.
type Traffic struct{ clients []map[kind]*message }

type kind struct {
	up bool
	id int
}

type message struct {
	Name   string
	Count  int
	Bits   int
	fields map[string]int // bits
}

// Listen has a lab's clients report their messages. Call it after setting Client.
func Listen(c *lab.Config) *Traffic {
	t, configure := new(Traffic), c.Client
	c.Client = func(index int, config *client.Config) {
		if configure != nil {
			configure(index, config)
		}
		seen := map[kind]*message{}
		t.clients = append(t.clients, seen)
		config.Hooks.Tap = func(p client.Packet) {
			m := seen[kind{p.Up, p.Message.ID()}]
			if m == nil {
				m = &message{Name: wire.NameOf(p.Message), fields: map[string]int{}}
				seen[kind{p.Up, p.Message.ID()}] = m
			}
			m.Count++
			wire.Itemise(p.Message, func(field string, bits int) { m.Bits, m.fields[field] = m.Bits+bits, m.fields[field]+bits })
		}
	}
	return t
}

// ledger is one direction's bytes.
type ledger struct {
	Title string
	Rows  []row
}

// row is a kind of message, or one of its fields.
type row struct {
	Name    string
	Count   int
	Bytes   float64
	Percent float64
	Fields  []row
}

// ledger lists the largest first. What the messages leave of the total is everything beneath them, and what was lost on the way down.
func (t *Traffic) ledger(index int, up bool, title string, totalBytes float64) ledger {
	l, rest := ledger{Title: title}, totalBytes
	newRow := func(name string, bits int) row {
		return row{Name: name, Bytes: float64(bits) / 8, Percent: 100 * float64(bits) / 8 / max(totalBytes, 1)}
	}
	largest := func(a, b row) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), strings.Compare(a.Name, b.Name)) }
	for k, m := range t.clients[index] {
		if k.up != up {
			continue
		}
		r := newRow(m.Name, m.Bits)
		for field, bits := range m.fields {
			r.Fields = append(r.Fields, newRow(field, bits))
		}
		slices.SortFunc(r.Fields, largest)
		r.Count, rest = m.Count, rest-r.Bytes
		l.Rows = append(l.Rows, r)
	}
	l.Rows = append(l.Rows, newRow("Headers, encryption and the transport's own", 8*int(max(rest, 0))))
	slices.SortFunc(l.Rows, largest)
	return l
}
