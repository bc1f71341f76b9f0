package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
)

var errInterrupted = errors.New("interrupted before it had finished")

// untilSignal returns a context that ends on Ctrl+C, on SIGTERM, or when the terminal closes.
func untilSignal(log *slog.Logger) context.Context {
	ctx, stop := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// Unless it is caught, the end of the log's reader would kill the process with its recording unsealed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		first := <-signals
		// Another of these two kills a shutdown that hangs. A closing terminal sends several of the third.
		signal.Reset(os.Interrupt, syscall.SIGTERM)
		log.Info("stopping", "signal", first)
		stop()
	}()
	return ctx
}

// inPlainWords rewords the error of a job that a signal stopped.
func inPlainWords(err error) error {
	if errors.Is(err, context.Canceled) {
		return errInterrupted
	}
	return err
}
