package labview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/netproto/link"
)

// maxLinkDelay bounds what the console can ask of a link.
const maxLinkDelay = 10 * time.Second

// Commands are what the console can do in the lab.
func (s *labScreen) Commands() []overlay.Command {
	condition := func(name, value, help string, set func(*link.Conditions, string) error) overlay.Command {
		return overlay.Command{
			Name: name, Usage: value + " [CLIENT] [up|down]", Help: help,
			Complete: func([]string) []string { return []string{"0", "1", "up", "down"} },
			Run:      func(args []string) (string, error) { return s.changeLinks(args, set) },
		}
	}
	pausing := func(name, usage, help string, act func(args []string) error) overlay.Command {
		return overlay.Command{Name: name, Usage: usage, Help: help, Run: func(args []string) (string, error) {
			if err := s.unpausable(); err != nil {
				return "", err
			}
			return "", act(args)
		}}
	}
	return []overlay.Command{
		condition("delay", "75ms", "Set the delay each way", func(c *link.Conditions, text string) error { return parseDelay(text, &c.Delay) }),
		condition("jitter", "20ms", "Set the jitter", func(c *link.Conditions, text string) error { return parseDelay(text, &c.Jitter) }),
		condition("loss", "5%", "Set the share of datagrams lost", func(c *link.Conditions, text string) error { return parseShare(text, &c.Loss) }),
		condition("duplicate", "5%", "Set the share of datagrams doubled", func(c *link.Conditions, text string) error { return parseShare(text, &c.Duplicate) }),
		condition("outage", "on|off", "Cut a link, or mend it", func(c *link.Conditions, text string) error {
			if c.Outage = text == "on"; !c.Outage && text != "off" {
				return fmt.Errorf("%q is neither on nor off", text)
			}
			return nil
		}),
		pausing("pause", "", "Stop or start time", func([]string) error { s.setPaused(!s.paused.Load()); return nil }),
		pausing("step", "", "Run one tick", func([]string) error { s.step(); return nil }),
		pausing("break", "METRES", "Pause at a correction of this size; 0 never does", func(args []string) error {
			metres, err := strconv.ParseFloat(strings.Join(args, " "), 64)
			if err != nil || !(metres >= 0 && metres <= 1000) {
				return errors.New("give a size from 0 to 1000 metres")
			}
			s.setPauseOn(metres)
			return nil
		}),
		{Name: "corrections", Help: "List each client's latest corrections, however small", Run: s.listCorrections},
	}
}

// changeLinks sets a value on the clients and directions that args name, or on all.
func (s *labScreen) changeLinks(args []string, set func(*link.Conditions, string) error) (string, error) {
	if len(args) == 0 {
		return "", errors.New("give a value")
	}
	panes, up, down := s.panes, true, true
	for _, word := range args[1:] {
		switch index, err := strconv.Atoi(word); {
		case word == "up" || word == "down":
			up, down = word == "up", word == "down"
		case err == nil && index >= 0 && index < len(s.panes):
			panes = s.panes[index : index+1]
		default:
			return "", fmt.Errorf("%q is neither a client that is shown nor up or down", word)
		}
	}
	for _, pane := range panes {
		path := pane.path
		for c, wanted := range map[*link.Conditions]bool{&path.Up: up, &path.Down: down} {
			if !wanted {
				continue
			}
			if err := set(c, args[0]); err != nil {
				return "", err
			}
		}
		s.setPath(pane, path)
	}
	return "", nil
}

func parseDelay(text string, into *time.Duration) (err error) {
	if *into, err = time.ParseDuration(text); err != nil || *into < 0 || *into > maxLinkDelay {
		return fmt.Errorf("%q is not a time from 0ms to %v", text, maxLinkDelay)
	}
	return nil
}

func parseShare(text string, into *float64) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || !(percent >= 0 && percent <= 100) {
		return fmt.Errorf("%q is not a share from 0%% to 100%%", text)
	}
	*into = percent / 100
	return nil
}

func (s *labScreen) listCorrections([]string) (string, error) {
	type entry struct {
		index int
		client.Correction
	}
	var entries []entry
	for _, pane := range s.panes {
		pane.historyMu.Lock()
		for _, fix := range pane.corrections {
			entries = append(entries, entry{pane.index, fix})
		}
		pane.historyMu.Unlock()
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.Tick, b.Tick) })
	var text strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&text, "client %d, %s\n", e.index, &e.Correction)
	}
	return text.String(), nil
}
