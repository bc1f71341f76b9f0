package windowtest

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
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

// Log is what a program has logged so far. Its methods fail the test if they wait too long.
type Log struct {
	t    testing.TB
	read int // lines that Wait has passed

	mu     sync.Mutex
	lines  []Line
	grew   chan struct{}
	closed chan struct{}
}

// ReadLog follows a log until it ends. If the test fails, the last lines are shown under the program's name.
func ReadLog(t testing.TB, program string, r io.Reader) *Log {
	log := &Log{t: t, grew: make(chan struct{}, 1), closed: make(chan struct{})}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the log of %s:\n%s", program, log.tail())
		}
	})
	go func() {
		defer close(log.closed)
		for scanner := bufio.NewScanner(r); scanner.Scan(); {
			log.mu.Lock()
			log.lines = append(log.lines, Line(scanner.Text()))
			log.mu.Unlock()
			select {
			case log.grew <- struct{}{}:
			default:
			}
		}
	}()
	return log
}

func (log *Log) all() []Line {
	log.mu.Lock()
	defer log.mu.Unlock()
	return log.lines
}

func (log *Log) tail() string {
	var text strings.Builder
	lines := log.all()
	for _, line := range lines[max(len(lines)-40, 0):] {
		text.WriteString(string(line) + "\n")
	}
	return text.String()
}

// find waits for a line, from some index on, that has all the parts. It returns -1 if the log ends without one.
func (log *Log) find(from int, parts ...string) int {
	log.t.Helper()
	timeout := time.After(patience)
	for ended := false; ; {
		lines := log.all()
		if i := slices.IndexFunc(lines[from:], func(l Line) bool { return l.has(parts) }); i >= 0 {
			return from + i
		}
		if from = len(lines); ended {
			return -1
		}
		select {
		case <-log.grew:
		case <-log.closed:
			ended = true
		case <-timeout:
			log.t.Fatalf("nothing was logged with %q", parts)
		}
	}
}

func (log *Log) await(from int, parts ...string) int {
	log.t.Helper()
	i := log.find(from, parts...)
	if i < 0 {
		log.t.Fatalf("the program ended without logging %q", parts)
	}
	return i
}

// Wait returns the next line that contains all the parts, after the one that it last returned.
func (log *Log) Wait(parts ...string) Line {
	log.t.Helper()
	log.read = log.await(log.read, parts...) + 1
	return log.all()[log.read-1]
}

// Fresh is Wait for a line that has yet to be logged.
func (log *Log) Fresh(parts ...string) Line {
	log.t.Helper()
	log.read = len(log.all())
	return log.Wait(parts...)
}

// WaitScreen waits for the named screen to come to the top.
func (log *Log) WaitScreen(name string) {
	log.t.Helper()
	if strings.Contains(name, " ") {
		name = strconv.Quote(name)
	}
	log.Wait("msg=screen name=" + name + "\n")
}

// Logged returns every line so far that contains all the parts.
func (log *Log) Logged(parts ...string) []Line {
	return slices.DeleteFunc(slices.Clone(log.all()), func(l Line) bool { return !l.has(parts) })
}

// Locate waits for a widget with that label, and returns the middle of the first.
func (log *Log) Locate(label string) (x, y int) {
	log.t.Helper()
	for {
		seen := len(log.all())
		if layouts := log.Logged("msg=widgets"); len(layouts) > 0 {
			if _, place, ok := strings.Cut("|"+layouts[len(layouts)-1].Value("at"), "|"+label+"@"); ok {
				if _, err := fmt.Sscanf(place, "%d,%d", &x, &y); err != nil {
					log.t.Fatal(err)
				}
				return x, y
			}
		}
		log.await(seen, "msg=widgets", label+"@")
	}
}

// Settle calls pressPause, and waits until the program has acted on all input before that key, or has ended.
func (log *Log) Settle(pressPause func()) {
	log.t.Helper()
	from := len(log.all())
	pressPause()
	log.find(from, "msg=mark")
}
