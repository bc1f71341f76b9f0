package msggen

import "fmt"

// maxTableGroup is the largest size of varint group that gets tables.
const maxTableGroup = 7

// varintTable returns the name of the tables for a size of group, which emit then declares.
func (p *printer) varintTable(group int) string {
	p.groups[group] = true
	return fmt.Sprint("wireVarints", group)
}

func (p *printer) writeVarint(value string, group int) string {
	if group > maxTableGroup {
		return fmt.Sprintf("w.varint(t, %s, %d)", value, group)
	}
	return fmt.Sprintf("%s.write(w, t, %s)", p.varintTable(group), value)
}

func (p *printer) readVarint(group, width int, label string) string {
	if group > maxTableGroup {
		return fmt.Sprintf("r.varint(%d, %d, %q)", group, width, label)
	}
	return fmt.Sprintf("%s.read(r, %d, %q)", p.varintTable(group), width, label)
}

func (p *printer) varintTables() {
	for group, used := range p.groups {
		if used {
			p.linef("\nvar %s = newWireVarints(%d)", p.varintTable(group), group)
		}
	}
}
