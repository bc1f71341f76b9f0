package hosting

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/record/library"
)

// scanEvery is how soon a report, or a match that has ended, is in the casebook. Looking at a folder with nothing new costs little.
const scanEvery = 10 * time.Second

// startScanning keeps the casebook up with the server's recordings. The scan has a goroutine
// of its own, which shares nothing with the serving one, so a tick never waits for it.
func (h *hosting) startScanning(ctx context.Context) (stop func()) {
	folder, following, log := string(library.Default()), casebook.Following{Period: scanEvery, Webhook: h.config.Webhook}, h.log
	if h.options.Record.Path != "" {
		folder = filepath.Dir(h.options.Record.Path)
	}
	ctx, cancel := context.WithCancel(ctx)
	var scanning sync.WaitGroup
	scanning.Go(func() {
		book, err := casebook.Open(folder, log)
		if err != nil {
			log.Error("recordings are not being scanned", "cause", err)
			return
		}
		defer book.Close()
		log.Info("scanning recordings into the casebook", "folder", folder)
		book.Follow(ctx, following)
	})
	return func() { cancel(); scanning.Wait() }
}
