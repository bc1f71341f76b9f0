package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"text/tabwriter"
	"time"

	"hypersomnia/game/internal/net/directory"
	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/game/internal/present/settings"
	"hypersomnia/game/internal/run/hosting/site"
	"hypersomnia/game/internal/run/hosting/web"
	"hypersomnia/game/internal/run/listserver"
)

// ListOptions describe a server list. A limit that is zero keeps its default.
type ListOptions struct {
	// Listen is IP:PORT, for HTTP and UDP alike. The default is port 27400 of every address.
	Listen string
	// MaxServers and ServersPerAddress limit the servers that are announced.
	MaxServers, ServersPerAddress int
	// MaxRelayed limits the players who are relayed at once, and RelayMbit their megabits a second.
	MaxRelayed, RelayMbit int
	NoRelay               bool
	// RelayPorts is FIRST-LAST: the UDP ports of relayed browsers. By default the system picks them.
	RelayPorts string
	// BehindProxy takes a request's address from X-Forwarded-For.
	BehindProxy bool
	Log         *slog.Logger
}

// Check returns what is wrong with the options.
func (o ListOptions) Check() error {
	_, err := o.options()
	return err
}

func (o ListOptions) options() (options listserver.Options, err error) {
	usual := listserver.DefaultLimits()
	options = listserver.Options{BehindProxy: o.BehindProxy, Log: o.Log, Limits: listserver.Limits{
		Servers: cmp.Or(o.MaxServers, usual.Servers), ServersPerAddress: cmp.Or(o.ServersPerAddress, usual.ServersPerAddress),
		Relayed: cmp.Or(o.MaxRelayed, usual.Relayed), RelayMbit: cmp.Or(o.RelayMbit, usual.RelayMbit),
	}}
	if o.NoRelay {
		options.Limits.Relayed = 0
	}
	if !strings.Contains(o.Listen, ":") {
		o.Listen += fmt.Sprint(":", lists.DefaultPort)
	}
	if options.Addr, err = discovery.ParseListen(o.Listen); err != nil {
		return options, fmt.Errorf("listen: %w", err)
	}
	if options.RelayPorts, err = listserver.ParsePorts(o.RelayPorts); err != nil {
		return options, fmt.Errorf("relay-ports: %w", err)
	}
	return options, options.Limits.Check()
}

// ServeList runs a server list until ctx ends.
func ServeList(ctx context.Context, o ListOptions) error {
	options, err := o.options()
	if err != nil {
		return err
	}
	if files := site.Files(); files != nil {
		options.Game = web.Files(files)
	}
	list, err := listserver.Start(options)
	if err != nil {
		return err
	}
	defer list.Close()
	<-ctx.Done()
	return nil
}

// ServersOptions say where to look for servers.
type ServersOptions struct {
	// Lists are URLs. With none, the lists in the player's settings and the local network are searched.
	Lists []string
}

// Check returns what is wrong with the options.
func (o ServersOptions) Check() error {
	_, err := lists.ParseURLs(o.Lists)
	return err
}

// Servers finds servers, the fullest first. The report fails if no list that was asked could be read.
func Servers(ctx context.Context, o ServersOptions) (*Report, error) {
	search := directory.Search{Wait: 600 * time.Millisecond}
	if len(o.Lists) == 0 {
		store := settings.Open(settings.DefaultPath())
		if store.Broken != nil {
			return nil, store.Broken
		}
		o.Lists, search.LAN = store.Lists, discovery.LAN()
	}
	var err error
	if search.Lists, err = lists.ParseURLs(o.Lists); err != nil {
		return nil, err
	}
	found := search.Run(ctx, nil)
	report := serversReport{Servers: []foundServer{}, Problems: []string{}}
	for _, s := range (directory.View{Sort: directory.ByPeople}).Apply(found.Servers) {
		row := foundServer{Status: s.Status, Address: s.Addresses[0], PingMS: s.Ping.Milliseconds(), Estimated: s.Estimated, problem: s.Problem()}
		if invite, err := lists.ParseInvite(s.Invite()); err == nil {
			row.Invite, row.Link = invite.String(), invite.Link()
		}
		report.Servers = append(report.Servers, row)
	}
	for _, list := range found.Lists {
		if list.Err != nil {
			report.Problems = append(report.Problems, list.Err.Error())
		}
	}
	if len(report.Problems) > 0 && len(report.Problems) == len(found.Lists) {
		return &Report{report, errors.New("no list could be read")}, nil
	}
	return &Report{body: report}, nil
}

type serversReport struct {
	Servers []foundServer `json:"servers"`
	// Problems are those of the lists that could not be read.
	Problems []string `json:"problems"`
}

type foundServer struct {
	discovery.Status
	// Invite and Link are empty for a server that is on no list. Address is the best thing to give to connect.
	Invite    string `json:"invite"`
	Link      string `json:"link"`
	Address   string `json:"address"`
	PingMS    int64  `json:"ping_ms"`
	Estimated bool   `json:"ping_estimated"`
	problem   string
}

func (r serversReport) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if len(r.Servers) > 0 {
		_, _ = fmt.Fprintln(table, "CONNECT TO\tPING\tPEOPLE\tBOTS\tMAP\tMODE\tNAME")
	} else {
		text.WriteString("No server was found.\n")
	}
	for _, s := range r.Servers {
		ping, name := fmt.Sprint(s.PingMS, " ms"), s.Name
		if s.Estimated {
			ping = "~" + ping
		}
		if s.Password {
			name += " [password]"
		}
		if s.problem != "" {
			name += " [" + s.problem + "]"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%d/%d\t%d\t%s\t%s\t%s\n", s.Address, ping, s.People, s.MaxPlayers, s.Bots, s.Map, s.Mode, name)
	}
	_ = table.Flush() // a builder takes every write
	return strings.TrimSpace(text.String() + strings.Join(r.Problems, "\n"))
}
