package serverlist

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"hypersomnia/game/internal/net/directory"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/screens/app"
)

const searchInterval = 6 * time.Second

// finder keeps searching while a screen asks it to.
type finder struct {
	app *app.App
	// found is replaced by the search's goroutine, and never nil.
	found *atomic.Pointer[directory.Result]
	// fresh says that the search has not yet finished since the player asked for it.
	fresh    bool
	search   *app.Task[directory.Result]
	searched time.Time
}

func newFinder(a *app.App) *finder {
	f := &finder{app: a, found: new(atomic.Pointer[directory.Result]), fresh: true}
	f.found.Store(&directory.Result{})
	return f
}

// restart searches again at once. The old rows stay until the first new ones come.
func (f *finder) restart() {
	f.search.Abandon()
	old := f.found.Load()
	f.found = new(atomic.Pointer[directory.Result]) // the abandoned search may still write to the other
	f.found.Store(old)
	f.search, f.searched, f.fresh = nil, time.Time{}, true
}

// update returns what has been found so far. The pointer changes whenever that does.
func (f *finder) update(now time.Time) *directory.Result {
	if f.search.Finished() {
		f.found.Store(&f.search.Value)
		f.app.Log.Debug("searched", "servers", len(f.search.Value.Servers))
		f.search, f.searched, f.fresh = nil, now, false
	}
	if f.search == nil && now.Sub(f.searched) > searchInterval {
		settings := f.app.Settings
		search := directory.Search{Favourites: slices.Clone(settings.Favourites), Recent: slices.Clone(settings.Recent), LAN: discovery.LAN(), Wait: time.Second}
		for _, text := range settings.Lists {
			if list, err := lists.ParseURL(text); err == nil { // the page of lists names the others
				search.Lists = append(search.Lists, list)
			}
		}
		// A routine search replaces the rows only when it is whole, so that none flickers.
		var progress func(directory.Result)
		if found := f.found; f.fresh {
			progress = func(r directory.Result) { found.Store(&r) }
		}
		f.search = app.StartTask(f.app.Context, func(ctx context.Context) (directory.Result, error) { return search.Run(ctx, progress), nil })
	}
	return f.found.Load()
}
