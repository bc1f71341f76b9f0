package linkspec

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/netproto/link"
)

// maxSettings bounds one list, and with that the traces that it loads.
const maxSettings = 64

// Change is some settings, to lay over a link in order. The zero value changes nothing.
type Change struct{ edits []edit }

type edit struct {
	text  string
	file  string // of a trace
	apply func(*link.Path)
}

// Keys lists the settings. Those after the first four also take the prefix up_ or down_.
func Keys() []string {
	keys := []string{"preset", "rtt", "up", "down", "trace"}
	for _, s := range settings() {
		keys = append(keys, s.key)
	}
	return keys
}

// Files reads the traces that settings name, each once. The zero value looks in the current folder.
type Files struct {
	Folder string
	// Dry reads none, to check the words alone.
	Dry    bool
	traces map[string]*link.Trace
}

// Parse is Files.Parse in the current folder.
func Parse(text string) (Change, error) { return new(Files).Parse(text) }

// Parse reads settings with commas between them. A preset's name may stand alone, and replaces all that came before.
func (f *Files) Parse(text string) (c Change, err error) {
	for piece := range strings.SplitSeq(text, ",") {
		if piece = strings.TrimSpace(piece); piece == "" {
			continue
		}
		if len(c.edits) == maxSettings {
			return Change{}, fmt.Errorf("a link takes at most %d settings", maxSettings)
		}
		e, err := f.parseEdit(piece)
		if err != nil {
			return Change{}, err
		}
		c.edits = append(c.edits, e)
	}
	return c, nil
}

func (f *Files) parseEdit(piece string) (e edit, err error) {
	key, typed, assigns := strings.Cut(piece, "=")
	key, typed = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(typed)
	if !assigns {
		key, typed = "preset", piece
	}
	value := strings.ToLower(typed)
	e.text = key + "=" + value
	name := cmp.Or(map[string]string{"up": "up_delay", "down": "down_delay"}[key], key)
	name, onlyUp := strings.CutPrefix(name, "up_")
	name, onlyDown := strings.CutPrefix(name, "down_")

	var set func(*link.Conditions)
	all := settings()
	switch i := slices.IndexFunc(all, func(s setting) bool { return s.key == name }); {
	case key == "preset":
		return preset(value)
	case key == "rtt":
		var rtt time.Duration
		rtt, err = parseDelay(value)
		set = func(c *link.Conditions) { c.Delay = rtt / 2 }
	case name == "trace":
		var trace *link.Trace
		if value != "off" {
			trace, e.file, err = f.trace(typed)
			e.text = key + "=" + e.file
		}
		set = func(c *link.Conditions) { c.Trace = trace }
	case i >= 0 && (!onlyUp || !onlyDown):
		set, err = all[i].parse(value)
	default:
		return e, fmt.Errorf("%.40q is not rtt=D or another setting of a link: %s", piece, strings.Join(Keys(), ", "))
	}
	if err != nil {
		return e, fmt.Errorf("%s: %w", key, err)
	}
	e.apply = func(p *link.Path) {
		if !onlyDown {
			set(&p.Up)
		}
		if !onlyUp {
			set(&p.Down)
		}
	}
	return e, nil
}

func preset(name string) (edit, error) {
	var names []string
	for _, p := range Presets {
		if names = append(names, p.Name); p.Name == strings.ReplaceAll(name, "-", "") {
			c, err := Parse(p.Settings)
			return edit{text: p.Name, apply: func(path *link.Path) { *path = c.Apply(link.Path{}) }}, err
		}
	}
	return edit{}, fmt.Errorf("%.40q is neither KEY=VALUE nor a preset: %s", name, strings.Join(names, ", "))
}

func (f *Files) trace(name string) (trace *link.Trace, path string, err error) {
	if !filepath.IsAbs(name) && !strings.HasPrefix(name, "~/") {
		name = filepath.Join(f.Folder, name)
	}
	if path, err = userfiles.Abs(name); err != nil || f.Dry || f.traces[path] != nil {
		return f.traces[path], path, err
	}
	if len(f.traces) == maxSettings {
		return nil, path, fmt.Errorf("a run takes at most %d traces", maxSettings)
	}
	text, err := userfiles.ReadText(path, maxTraceBytes)
	if err == nil {
		trace, err = parseTrace(name, string(text))
	}
	if f.traces == nil {
		f.traces = map[string]*link.Trace{}
	}
	f.traces[path] = trace
	return trace, path, err
}

// Apply returns a link with the settings laid over it.
func (c Change) Apply(path link.Path) link.Path {
	for _, e := range c.edits {
		e.apply(&path)
	}
	return path
}

// Then returns both changes, one after the other.
func (c Change) Then(next Change) Change { return Change{slices.Concat(c.edits, next.edits)} }

// IsZero reports whether there are no settings.
func (c Change) IsZero() bool { return len(c.edits) == 0 }

// Traces lists the files that were read.
func (c Change) Traces() (paths []string) {
	for _, e := range c.edits {
		if e.file != "" {
			paths = append(paths, e.file)
		}
	}
	return paths
}

// String returns what Parse reads as the same change, in any folder.
func (c Change) String() string {
	texts := make([]string, len(c.edits))
	for i, e := range c.edits {
		texts[i] = e.text
	}
	return strings.Join(texts, ",")
}

// Between returns the words that make one link of another, apart from their traces.
func Between(from, to link.Path) string {
	var texts []string
	for _, s := range settings() {
		up, down := s.format(to.Up), s.format(to.Down)
		newUp, newDown := up != s.format(from.Up), down != s.format(from.Down)
		switch {
		case !newUp && !newDown:
		case up == down && s.key == "delay" && 2*to.Up.Delay <= longestDelay:
			texts = append(texts, "rtt="+(2*to.Up.Delay).String())
		case up == down:
			texts = append(texts, s.key+"="+up)
		case !newDown:
			texts = append(texts, "up_"+s.key+"="+up)
		case !newUp:
			texts = append(texts, "down_"+s.key+"="+down)
		default:
			texts = append(texts, "up_"+s.key+"="+up, "down_"+s.key+"="+down)
		}
	}
	return strings.Join(texts, ",")
}

// Blend returns a link that is a share of the way from one to another. What has no
// in-between, such as an outage or an unlimited bandwidth, is the second's from the start.
func Blend(from, to link.Path, share float64) link.Path {
	blend := func(a, b link.Conditions) link.Conditions {
		b.Delay, b.Jitter, b.Burst = mix(a.Delay, b.Delay, share), mix(a.Jitter, b.Jitter, share), mix(a.Burst, b.Burst, share)
		b.Loss, b.Duplicate = mix(a.Loss, b.Loss, share), mix(a.Duplicate, b.Duplicate, share)
		if a.Bandwidth > 0 && b.Bandwidth > 0 {
			b.Bandwidth = mix(a.Bandwidth, b.Bandwidth, share)
		}
		return b
	}
	return link.Path{Up: blend(from.Up, to.Up), Down: blend(from.Down, to.Down)}
}

func mix[T ~int | ~int64 | ~float64](a, b T, share float64) T { return a + T(float64(b-a)*share) }
