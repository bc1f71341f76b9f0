package windowtest

import (
	"bufio"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Line is one line of the program's log.
type Line string

// Value is the line's attribute of that name, or empty.
func (l Line) Value(key string) string {
	match := regexp.MustCompile(`(?:^| )` + regexp.QuoteMeta(key) + `=("(?:[^"\\]|\\.)*"|\S*)`).FindStringSubmatch(string(l))
	if match == nil {
		return ""
	}
	if unquoted, err := strconv.Unquote(match[1]); err == nil {
		return unquoted
	}
	return match[1]
}

// Number is Value as a number, or 0.
func (l Line) Number(key string) float64 {
	number, _ := strconv.ParseFloat(l.Value(key), 64)
	return number
}

func (l Line) has(parts []string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(string(l)+"\n", part) })
}

// transcript is the log so far.
type transcript struct {
	mu     sync.Mutex
	lines  []Line
	grew   chan struct{}
	closed chan struct{}
}

func transcribe(r io.Reader) *transcript {
	t := &transcript{grew: make(chan struct{}, 1), closed: make(chan struct{})}
	go func() {
		defer close(t.closed)
		for scanner := bufio.NewScanner(r); scanner.Scan(); {
			t.mu.Lock()
			t.lines = append(t.lines, Line(scanner.Text()))
			t.mu.Unlock()
			select {
			case t.grew <- struct{}{}:
			default:
			}
		}
	}()
	return t
}

func (t *transcript) all() []Line {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lines
}

func (t *transcript) tail() string {
	var text strings.Builder
	lines := t.all()
	for _, line := range lines[max(len(lines)-40, 0):] {
		text.WriteString(string(line) + "\n")
	}
	return text.String()
}

// find waits for a line, from some index on, that has all the parts. It returns -1 if the log ends without one.
func (g *Game) find(from int, parts ...string) int {
	g.t.Helper()
	timeout := time.After(patience)
	for ended := false; ; {
		lines := g.log.all()
		if i := slices.IndexFunc(lines[from:], func(l Line) bool { return l.has(parts) }); i >= 0 {
			return from + i
		}
		if from = len(lines); ended {
			return -1
		}
		select {
		case <-g.log.grew:
		case <-g.log.closed:
			ended = true
		case <-timeout:
			g.t.Fatalf("nothing was logged with %q", parts)
		}
	}
}

func (g *Game) await(from int, parts ...string) int {
	g.t.Helper()
	i := g.find(from, parts...)
	if i < 0 {
		g.t.Fatalf("the program ended without logging %q", parts)
	}
	return i
}

// Wait returns the next line that contains all the parts, after the one that it last returned.
func (g *Game) Wait(parts ...string) Line {
	g.t.Helper()
	g.read = g.await(g.read, parts...) + 1
	return g.log.all()[g.read-1]
}

// Fresh is Wait for a line that has yet to be logged.
func (g *Game) Fresh(parts ...string) Line {
	g.t.Helper()
	g.read = len(g.log.all())
	return g.Wait(parts...)
}

// WaitScreen waits for the named screen to come to the top.
func (g *Game) WaitScreen(name string) {
	g.t.Helper()
	if strings.Contains(name, " ") {
		name = strconv.Quote(name)
	}
	g.Wait("msg=screen name=" + name + "\n")
}

// Logged returns every line so far that contains all the parts.
func (g *Game) Logged(parts ...string) []Line {
	return slices.DeleteFunc(slices.Clone(g.log.all()), func(l Line) bool { return !l.has(parts) })
}
