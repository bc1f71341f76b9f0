// Hockey is air hockey for two, over a network, on the module's public packages
// alone. All its netcode is in net.go; docs/tutorial.md walks through it.
//
//	go run ./examples/hockey                       # both players, over a bad virtual link
//	go run ./examples/hockey --headless            # bots play; exits 0 if all agree
//	go run ./examples/hockey --listen 0.0.0.0:7777 # host a game over ENet, and play in it
//	go run ./examples/hockey --connect HOST:7777
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"hypersomnia/netproto/link"
)

func main() {
	var bad link.Conditions
	roundTrip := flag.Duration("rtt", 150*time.Millisecond, "round trip of the virtual link")
	flag.DurationVar(&bad.Jitter, "jitter", 20*time.Millisecond, "jitter of the virtual link, each way")
	loss := flag.Float64("loss", 5, "datagrams that the virtual link loses, in `percent`")
	seed := flag.Uint64("seed", 1, "decides the luck of the virtual link and the bots")
	headless := flag.Bool("headless", false, "let bots play with no window, and check that both agree with the server")
	duration := flag.Duration("duration", time.Minute, "game time of a headless run")
	listen := flag.String("listen", "", "host a game at `ADDRESS:PORT`, and play in it")
	connect := flag.String("connect", "", "join the game at `HOST:PORT`")
	flag.Parse()
	bad.Delay, bad.Loss = *roundTrip/2, *loss/100

	var g *game
	var err error
	switch online := *listen + *connect; {
	case flag.NArg() > 0:
		err = fmt.Errorf("%q is not a flag: see --help", flag.Arg(0))
	case min(*roundTrip, bad.Jitter, *duration) < 0 || *duration > time.Hour || !(*loss >= 0 && *loss <= 100):
		err = errors.New("--rtt and --jitter can't be negative, --loss is 0 to 100, and --duration is 0 to 1h")
	case *listen != "" && *connect != "", online != "" && *headless:
		err = errors.New("choose one of --listen, --connect and --headless")
	case online != "":
		g, err = overENet(online, *listen != "")
	default:
		g, err = overVirtualLink(bad, *seed)
	}
	if err == nil {
		if *headless {
			err = g.check(*duration, os.Stdout)
		} else {
			err = show(g)
		}
		g.close()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "hockey:", err)
		os.Exit(1)
	}
}
