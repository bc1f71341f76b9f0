package msggen

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

// varintSupport is printed once for each small group size in use, so that its shifts and masks are constants.
//
//go:embed varint.go.txt
var varintSupport string

const maxSpecialGroup = 7

func (p *printer) writeVarint(value string, group int) string {
	if group > maxSpecialGroup {
		return fmt.Sprintf("w.varint(t, %s, %d)", value, group)
	}
	p.groups[group] = true
	return fmt.Sprintf("w.varint%d(t, %s)", group, value)
}

func readVarint(group, width int, label string) string {
	if group > maxSpecialGroup {
		return fmt.Sprintf("r.varint(%d, %d, %q)", group, width, label)
	}
	return fmt.Sprintf("r.varint%d(%d, %q)", group, width, label)
}

func (p *printer) varintSupport() {
	for group, used := range p.groups {
		if used {
			p.WriteString(strings.ReplaceAll(varintSupport, "GROUP", strconv.Itoa(group)))
		}
	}
}
