package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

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

// isSet reports whether the command has a switch of that name, and it is on.
func isSet(parsed *kong.Context, name string) bool {
	return slices.ContainsFunc(parsed.Flags(), func(flag *kong.Flag) bool { return flag.Name == name && flag.Target.Bool() })
}

func opensWindow(parsed *kong.Context) bool {
	return !isSet(parsed, "headless") && slices.ContainsFunc(parsed.Flags(), func(flag *kong.Flag) bool { return flag.Name == "screenshot" })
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
