// Tab is the page of "soak browser": a blind player on the browser's own WebRTC. It draws
// nothing, so it sends an input every tick even where a browser has no graphics card.
package main

import (
	"context"
	"fmt"
	"syscall/js"
	"time"

	"hypersomnia/game/internal/net/client"
	"hypersomnia/game/internal/net/protocol"
	"hypersomnia/game/internal/tools/soak/blind"
	"hypersomnia/netproto/rtc"
	"hypersomnia/netproto/secure"
)

func main() {
	js.Global().Get("navigator").Call("sendBeacon", "ended", fmt.Sprint(play()))
}

func play() error {
	socket, server, err := rtc.Dial(context.Background(), rtc.Post("offer"))
	if err != nil {
		return err
	}
	host := protocol.Secure(socket, secure.NewIdentity(), time.Now)
	defer host.Close()
	config := client.Config{Server: server, Name: "Tab"}
	blind.Steer(&config)
	return client.New(host, config).Run(context.Background())
}
