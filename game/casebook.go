package game

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"text/tabwriter"
	"time"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/casebook"
	"hypersomnia/game/internal/run/hosting/site"
	"hypersomnia/game/internal/run/moderation"
)

// CasebookOptions describe the casebook of a folder of recordings, which is a file in that folder.
type CasebookOptions struct {
	Folder string
	// Trust, unless empty, names the only servers whose recordings count. The casebook remembers them, until TrustAny is set.
	Trust    []Fingerprint
	TrustAny bool
	// Webhook, unless empty, is a URL that is told of new cases.
	Webhook string
	// Listen, URL and Bans are for ServeEvidence. Listen is ADDR:PORT, by default on loopback. URL is how moderators
	// reach the pages, if that is through a proxy. Bans is the servers' file of bans, by default the one in the user's folder.
	Listen, URL, Bans string
	Log               *slog.Logger
}

// Check returns what is wrong with the options themselves. It opens no file.
func (o CasebookOptions) Check() error {
	if err := casebook.CheckWebhook(o.Webhook); err != nil {
		return fmt.Errorf("webhook: %w", err)
	}
	return moderation.Options{Listen: o.Listen, URL: o.URL}.Check()
}

// scan opens the casebook, which the caller closes, and brings it up to date on all cores.
func (o CasebookOptions) scan(ctx context.Context) (*casebook.Book, *casebook.Scanned, error) {
	if err := o.Check(); err != nil {
		return nil, nil, err
	}
	book, err := casebook.Open(o.Folder, o.Log)
	if err != nil {
		return nil, nil, err
	}
	if len(o.Trust) > 0 || o.TrustAny {
		err = book.Trust(o.Trust)
	}
	var scanned *casebook.Scanned
	if err == nil {
		scanned, err = book.Scan(ctx, casebook.AllCores)
	}
	if err != nil {
		_ = book.Close() // the first error says more
		return nil, nil, err
	}
	return book, scanned, nil
}

// ScanEvidence reviews the folder's new recordings into its casebook. The report's Err is nil if every recording could be
// read and believed. If only the webhook fails, it returns both the report and an error.
func ScanEvidence(ctx context.Context, o CasebookOptions) (*Report, error) {
	const unlimited = -1
	book, scanned, err := o.scan(ctx)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	report := scanReport{Scanned: scanned}
	if report.Players, err = book.Keys("", 0, unlimited); err != nil {
		return nil, err
	}
	if report.OpenCases, err = book.Count(casebook.StateOpen); err == nil && o.Webhook != "" {
		err = book.Announce(ctx, o.Webhook)
	}
	return judged(report), err
}

// ServeEvidence scans the folder, logs the link that signs the owner in, and serves the casebook to
// its moderators until ctx ends. It goes on scanning in the background.
func ServeEvidence(ctx context.Context, o CasebookOptions) error {
	const rescanEvery = 5 * time.Second
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	book, _, err := o.scan(ctx)
	if err != nil {
		return err
	}
	defer book.Close()
	options := moderation.Options{Listen: o.Listen, URL: o.URL, Bans: cmp.Or(o.Bans, userfiles.Data("bans.toml")), Viewer: site.Files(), Log: o.Log}
	server, err := moderation.Start(book, options)
	if err != nil {
		return err
	}
	defer server.Close()
	o.Log.Info("serving the casebook; open this link to sign in as its owner", "link", server.OwnerLink, "bans", options.Bans)
	if options.Viewer == nil {
		o.Log.Warn(`this program was built without the browser's viewer, so clips can only be downloaded; "make web" adds it`)
	}
	book.Follow(ctx, casebook.Following{Period: rescanEvery, Webhook: o.Webhook})
	return nil
}

type scanReport struct {
	*casebook.Scanned
	OpenCases int            `json:"open_cases"`
	Players   []casebook.Key `json:"players"` // most suspect first
}

func (r scanReport) Err() error {
	if len(r.Problems) > 0 {
		return fmt.Errorf("%d of the files can't be read or believed", len(r.Problems))
	}
	return nil
}

func (r scanReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "recordings: %d, of which %d are new; keys: %d; open cases: %d, of which %d are new\n",
		r.Recordings, r.Reviewed, len(r.Players), r.OpenCases, len(r.NewCases))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, k := range r.Players {
		if !k.Flagged {
			break
		}
		if i == 0 {
			_, _ = fmt.Fprintln(table, "FLAGGED KEY\tSUSPICION\tMATCHES\tWITH FINDINGS\tNAME")
		}
		_, _ = fmt.Fprintf(table, "%s\t%.2f\t%d\t%d\t%q\n", k.Fingerprint, k.Suspicion, k.Matches, k.FlaggedMatches, cmp.Or(k.Names...))
	}
	_ = table.Flush() // a builder takes every write
	for _, p := range r.Problems {
		fmt.Fprintf(&text, "problem: %q: %s\n", p.File, p.Cause)
	}
	return strings.TrimSpace(text.String())
}
