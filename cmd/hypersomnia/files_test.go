package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryPathOnTheCommandLineIsMarkedAsReadOrWritten(t *testing.T) {
	paths := 0
	_ = kong.Visit(newParser(new(commands)).Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok && (value.Tag.Type == "path" || strings.Contains(value.Tag.PlaceHolder, "FILE") || value.Name == "file") {
			paths++
			if tag := value.Tag.Get("file"); tag != "in" && !strings.HasPrefix(tag, "out .") || value.IsSlice() {
				t.Errorf(`%s (%s) must be one string with the tag file:"in" or file:"out .ENDING"`, value.ShortSummary(), value.Help)
			}
		}
		return next(nil)
	})
	if paths < 30 {
		t.Errorf("found only %d paths", paths)
	}
}
