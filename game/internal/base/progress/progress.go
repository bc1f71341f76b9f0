// Package progress carries word of a long job's advance from the loop that does it to whoever shows it. It travels
// in the context, which every such loop already has for stopping.
package progress

import "context"

// Func is told that done of total parts of a job are finished. The total is 0 if it is unknown.
// It is called often, and from any goroutine.
type Func func(job string, done, total int64)

type key struct{}

// With returns a context whose jobs report to f.
func With(ctx context.Context, f Func) context.Context { return context.WithValue(ctx, key{}, f) }

// Report tells the context's Func, if it has one.
func Report(ctx context.Context, job string, done, total int64) {
	if f, ok := ctx.Value(key{}).(Func); ok {
		f(job, done, total)
	}
}
