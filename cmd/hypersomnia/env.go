package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/alecthomas/kong"

	"hypersomnia/game"
)

// env is what a command needs of its process.
type env struct {
	ctx    context.Context // ends on a signal, and shows progress
	log    *slog.Logger    // writes to stderr
	stdout io.Writer       // for results alone
	stderr io.Writer       // for progress

	endProgress func()
	json        bool
	printed     bool
}

// jsonFlag is embedded by the commands that print a report.
type jsonFlag struct {
	JSON bool `name:"json" help:"Print the report as one JSON object."`
}

func wantsJSON(parsed *kong.Context) bool {
	for _, flag := range parsed.Flags() {
		if flag.Name == "json" {
			return flag.Target.Bool()
		}
	}
	return false
}

// report prints a job's report, if it has one, and returns what failed: a check, or the job.
func (e *env) report(report *game.Report, err error) error {
	if report == nil {
		return err
	}
	return errors.Join(e.print(report), report.Err(), err)
}

// print writes a command's one report: as JSON under --json, and otherwise as its text.
func (e *env) print(report fmt.Stringer) error {
	e.endProgress()
	e.printed = true
	if !e.json {
		_, err := fmt.Fprintln(e.stdout, report)
		return err
	}
	encoder := json.NewEncoder(e.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// finish keeps the promise that --json prints an object even when the job could not be done.
func (e *env) finish(err error) error {
	e.endProgress()
	if err == nil || !e.json || e.printed || errors.As(err, new(usageError)) {
		return err
	}
	return errors.Join(err, e.print(failure{err.Error()}))
}

type failure struct {
	Cause string `json:"error"`
}

func (f failure) String() string { return f.Cause }
