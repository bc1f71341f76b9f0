package labview

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/present/overlay"
	"hypersomnia/game/internal/run/lab"
	"hypersomnia/game/internal/run/lab/linkspec"
	"hypersomnia/game/internal/sim/rules"
)

// Commands are what the console can do in the lab.
func (s *labScreen) Commands() []overlay.Command {
	condition := func(name, value, help string) overlay.Command {
		return overlay.Command{
			Name: name, Usage: value + " [CLIENT] [up|down]", Help: help,
			Complete: func([]string) []string { return []string{"0", "1", "up", "down"} },
			Run: func(args []string) (string, error) {
				if len(args) == 0 {
					return "", errors.New("give a value")
				}
				key, text, rest := name, args[0], args[1:]
				if i := slices.IndexFunc(rest, func(word string) bool { return word == "up" || word == "down" }); i >= 0 {
					key, rest = rest[i]+"_"+name, slices.Concat(rest[:i], rest[i+1:])
				}
				if strings.HasSuffix(value, "%") {
					text = strings.TrimSuffix(text, "%") + "%"
				}
				return "", s.changeLinks(append([]string{key + "=" + text}, rest...))
			},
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
		{Name: "link", Usage: "SETTINGS [CLIENT]", Help: "Change links as --link does: link mobile,up=80ms 1", Run: func(args []string) (string, error) { return "", s.changeLinks(args) }},
		condition("delay", "75ms", "Set the delay each way"),
		condition("jitter", "20ms", "Set the jitter"),
		condition("loss", "5%", "Set the share of datagrams lost"),
		condition("duplicate", "5%", "Set the share of datagrams doubled"),
		condition("outage", "on|off", "Cut a link, or mend it"),
		{Name: "do", Usage: "ACTION [CLIENT]", Help: fmt.Sprint("Do one of ", lab.Actions, ". A stall lasts a second"), Run: s.act},
		{Name: "save", Usage: "[FILE]", Help: "Save the run so far as a scenario", Run: func(args []string) (string, error) {
			if s.unsavable() == nil {
				s.save(strings.Join(args, " "))
			}
			return "", s.unsavable()
		}},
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

// eventFor starts an event from a command's word and, perhaps, a client.
func (s *labScreen) eventFor(args []string) (e lab.Event, err error) {
	switch e.Client = lab.Everybody; len(args) {
	case 1:
	case 2:
		if e.Client, err = strconv.Atoi(args[1]); err != nil || e.Client < 0 || e.Client >= len(s.clients) {
			err = fmt.Errorf("%q is not a client from 0 to %d", args[1], len(s.clients)-1)
		}
	default:
		err = errors.New("give one word, and then a client or none")
	}
	return e, err
}

func (s *labScreen) changeLinks(args []string) error {
	e, err := s.eventFor(args)
	if err != nil {
		return err
	}
	if e.Link, err = linkspec.Parse(args[0]); err == nil {
		s.do(e)
	}
	return err
}

func (s *labScreen) act(args []string) (string, error) {
	e, err := s.eventFor(args)
	if err != nil {
		return "", err
	}
	if e.Do = lab.Action(args[0]); !slices.Contains(lab.Actions, e.Do) {
		return "", fmt.Errorf("%q is not one of %v", args[0], lab.Actions)
	}
	if e.Do == lab.Stall || e.Do == lab.StallServer {
		e.For = rules.Second
	}
	if e.Do == lab.StallServer || e.Do == lab.NextMatch {
		e.Client = lab.Everybody
	}
	s.do(e)
	return "", nil
}

func (s *labScreen) listCorrections([]string) (string, error) {
	type entry struct {
		index int
		client.Correction
	}
	var entries []entry
	for _, pane := range s.clients {
		pane.mu.Lock()
		for _, fix := range pane.corrections {
			entries = append(entries, entry{pane.index, fix})
		}
		pane.mu.Unlock()
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.Tick, b.Tick) })
	var text strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&text, "client %d, %s\n", e.index, &e.Correction)
	}
	return text.String(), nil
}
