package main

import (
	"fmt"
	"strconv"
	"strings"

	"hypersomnia/game"
)

// linkFlags is the quality of a lab's links. Each flag is the setting of the same name.
type linkFlags struct {
	Preset    string   `placeholder:"NAME" help:"Start from a typical link: perfect, lan, wifi, mobile, intercontinental or satellite."`
	RTT       string   `name:"rtt" placeholder:"D" help:"Each link's round trip, such as 150ms."`
	Jitter    string   `placeholder:"D" help:"A datagram takes up to this much more or less, in each direction."`
	Loss      string   `placeholder:"P" help:"The share of datagrams lost in each direction, such as 5%."`
	Burst     string   `placeholder:"D" help:"Gather the loss into bursts of this mean length."`
	Duplicate string   `placeholder:"P" help:"The share of datagrams that arrive twice."`
	Bandwidth string   `placeholder:"KBIT" help:"Kilobits a second in each direction. The excess waits in a queue."`
	MTU       string   `name:"mtu" placeholder:"BYTES" help:"Drop larger datagrams, counted with their headers."`
	Link      []string `sep:"none" placeholder:"CLIENT:rtt=D,loss=P" help:"Give a client, or all, more settings: those above, up=D, down=D, queue=BYTES, outage=on and trace=FILE (Mahimahi's format or ping's output). The prefix up_ or down_ picks a direction. May be repeated."`
}

func (f *linkFlags) apply(o *game.LabOptions) error {
	var all []string
	for _, flag := range [][2]string{
		{"preset", f.Preset}, {"rtt", f.RTT}, {"jitter", f.Jitter}, {"loss", f.Loss}, {"burst", f.Burst},
		{"duplicate", f.Duplicate}, {"bandwidth", f.Bandwidth}, {"mtu", f.MTU},
	} {
		if strings.Contains(flag[1], ",") {
			return fmt.Errorf("--%s takes one value, with a point for decimals, not %q", flag[0], flag[1])
		}
		if flag[1] != "" {
			all = append(all, flag[0]+"="+flag[1])
		}
	}
	o.Links = map[int]game.LabLink{}
	for _, text := range f.Link {
		whose, settings, _ := strings.Cut(text, ":")
		switch index, err := strconv.Atoi(whose); {
		case settings != "" && whose == "all":
			all = append(all, settings)
		case settings != "" && err == nil && index >= 0 && index < o.Clients:
			o.Links[index] = game.LabLink{Settings: o.Links[index].Settings + "," + settings}
		default:
			return fmt.Errorf("--link %s: it must start with all or a client from 0 to %d, as in 0:rtt=200ms,loss=5%%", text, o.Clients-1)
		}
	}
	o.Link.Settings = strings.Join(all, ",")
	return nil
}
