package game

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"hypersomnia/game/internal/base/userfiles"
	"hypersomnia/game/internal/record/recording"
	"hypersomnia/game/internal/run/dial"
	"hypersomnia/game/internal/run/hosting/admin"
)

// AdminOptions describe one command for a server.
type AdminOptions struct {
	Destination
	// Command is its words, or the whole line as one. "clip REPORT [FILE]" saves a file here.
	Command []string
	Log     *slog.Logger
}

// adminAnswer is a server's answer to a command that it carried out.
type adminAnswer struct {
	OK   bool   `json:"ok"`
	Text string `json:"text"`
	// Data is the answer in a form for programs, where the command has one.
	Data json.RawMessage `json:"data,omitempty"`
}

func (r adminAnswer) String() string { return r.Text }

// Admin runs a command with the player's key. A command that the server refuses is an error.
func Admin(ctx context.Context, o AdminOptions) (*Report, error) {
	options, err := o.options(o.Log)
	if err != nil {
		return nil, err
	}
	remote, err := dial.Administer(ctx, options)
	if err != nil {
		return nil, err
	}
	defer remote.Close()
	if id, files := o.clip(); id != "" {
		return fetchClip(ctx, remote, id, files)
	}
	reply, err := remote.Ask(ctx, admin.Join(o.Command))
	switch {
	case err != nil:
		return nil, err
	case !reply.OK:
		return nil, errors.New(reply.Text)
	case !json.Valid(reply.Data):
		reply.Data = nil
	}
	return &Report{body: adminAnswer{OK: true, Text: reply.Text, Data: reply.Data}}, nil
}

// clip returns the report that the command fetches, if it is "clip", and the file for it. More than one is a mistake.
func (o AdminOptions) clip() (id string, files []string) {
	words := strings.Fields(strings.Join(o.Command[:min(len(o.Command), 2)], " "))
	if len(words) < 2 || !strings.EqualFold(words[0], "clip") {
		return "", nil
	}
	if files = slices.Concat(words[2:], o.Command[min(len(o.Command), 2):]); len(files) == 0 {
		files = []string{"report-" + words[1] + recording.Extension}
	}
	return words[1], files
}

// Files returns the files that the command would write here.
func (o AdminOptions) Files() []string {
	_, files := o.clip()
	return files
}

func fetchClip(ctx context.Context, remote *dial.Remote, id string, file []string) (*Report, error) {
	if len(file) > 1 {
		return nil, errors.New("usage: clip REPORT [FILE]")
	}
	path := file[0]
	clip, err := admin.FetchClip(ctx, id, remote.Ask)
	if err != nil {
		return nil, err
	}
	if err := userfiles.WriteFile(path, clip, 0o644); err != nil {
		return nil, err
	}
	return &Report{body: adminAnswer{OK: true, Text: fmt.Sprintf("wrote %s (%d bytes)", path, len(clip))}}, nil
}
