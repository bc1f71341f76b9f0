//go:build !js

package app

import "context"

// sharingTheThread has nothing to do where goroutines are preempted.
func sharingTheThread(ctx context.Context) context.Context { return ctx }
