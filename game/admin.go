package game

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"hypersomnia/game/internal/admin"
	"hypersomnia/game/internal/join"
)

// AdminOptions describe one command for a server.
type AdminOptions struct {
	Destination
	// Command is its words, or the whole line as one.
	Command []string
	Log     *slog.Logger
}

// AdminReport is a server's answer to a command that it carried out.
type AdminReport struct {
	OK   bool   `json:"ok"`
	Text string `json:"text"`
	// Data is the answer in a form for programs, where the command has one.
	Data json.RawMessage `json:"data,omitempty"`
}

func (r AdminReport) String() string { return r.Text }

// Admin runs a command with the player's key. A command that the server refuses is an error.
func Admin(ctx context.Context, o AdminOptions) (AdminReport, error) {
	options, err := o.options(o.Log)
	if err != nil {
		return AdminReport{}, err
	}
	remote, err := join.Administer(ctx, options)
	if err != nil {
		return AdminReport{}, err
	}
	defer remote.Close()
	reply, err := remote.Ask(ctx, admin.Join(o.Command))
	switch {
	case err != nil:
		return AdminReport{}, err
	case !reply.OK:
		return AdminReport{}, errors.New(reply.Text)
	case !json.Valid(reply.Data):
		reply.Data = nil
	}
	return AdminReport{OK: true, Text: reply.Text, Data: reply.Data}, nil
}
