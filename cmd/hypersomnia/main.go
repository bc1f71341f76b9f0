// Hypersomnia is a top-down multiplayer shooter, with its server, network lab, replay viewer and map editor.
// Run it with --help for the commands.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"hypersomnia/game"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	terminal := findConsole()
	err := run(os.Args[1:], terminal)
	code := exitCode(err)
	terminal.alert(err)
	os.Exit(code)
}

func newParser(cli *commands) *kong.Kong {
	return kong.Must(cli,
		kong.Name("hypersomnia"),
		kong.Description("A top-down multiplayer shooter, with its server, network lab, replay viewer and map editor."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": version(), "modes": strings.Join(game.Modes(), ", ")},
	)
}

// run stays on the main goroutine, which a window needs.
func run(args []string, terminal console) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	var cli commands
	parsed, err := newParser(&cli).Parse(args)
	if failed, ok := errors.AsType[*kong.ParseError](err); ok {
		return withHint(usageError{err}, failed.Context)
	} else if err != nil {
		return usageError{err}
	}
	return withHint(cli.run(parsed, terminal), parsed)
}

// withHint points from a mistake on the command line to the help of the command that was typed.
func withHint(err error, parsed *kong.Context) error {
	if !errors.As(err, new(usageError)) {
		return err
	}
	words := "hypersomnia"
	for _, step := range parsed.Path {
		if step.Command != nil && step.Command != step.Command.Parent.DefaultCmd {
			words += " " + step.Command.Name
		}
	}
	return fmt.Errorf("%w\nRun \"%s --help\" for usage", err, words)
}

func (cli *commands) run(parsed *kong.Context, terminal console) error {
	if err := checkFiles(filesOf(parsed)); err != nil {
		return err
	}
	if !opensWindow(parsed) {
		terminal.show()
	}

	level := slog.LevelInfo
	if cli.Verbose {
		level = slog.LevelDebug
	}
	e := &env{
		log:    slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})),
		stdout: os.Stdout,
		stderr: os.Stderr,
		json:   isSet(parsed, "json"),
	}
	if cli.Lab.Screenshot+cli.Connect.Screenshot != "" && (!opensWindow(parsed) || parsed.Command() == "lab sweep") {
		e.log.Warn("there is no window, so --screenshot saves nothing")
	}
	e.ctx, e.endProgress = game.ShowProgress(untilSignal(e.log), e.stderr)
	return e.finish(inPlainWords(parsed.Run(e)))
}

// exitCode tells the user what went wrong, if anything did.
func exitCode(err error) int {
	if err == nil {
		return exitOK
	}
	fmt.Fprintln(os.Stderr, "hypersomnia:", err)
	if errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailed
}

// usageError marks a mistake on the command line.
type usageError struct{ error }

// usagef reports flags that parse but make no sense.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}
