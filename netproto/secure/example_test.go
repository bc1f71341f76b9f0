package secure_test

import (
	"fmt"
	"time"

	"hypersomnia/netproto/link"
	"hypersomnia/netproto/secure"
)

func Example() {
	network := link.NewNetwork(1)
	alice := secure.NewIdentity()
	server := secure.New(network.NewHost(), secure.Config{Identity: secure.NewIdentity(), Protocol: "chat 1", Now: network.Now})
	client := secure.New(network.NewHost(), secure.Config{Identity: alice, Protocol: "chat 1", Now: network.Now})
	if _, err := client.Connect(server.Addr()); err != nil {
		panic(err)
	}
	for range 20 {
		if event, ok := client.Poll(0); ok && event.Kind == link.Connected {
			_ = client.Send(event.Peer, link.Unreliable, []byte("hello"))
		}
		if event, ok := server.Poll(0); ok && event.Kind == link.Received {
			remote, _ := server.Remote(event.Peer)
			fmt.Printf("%s, from Alice: %t\n", event.Data, remote.Key == alice.Public())
		}
		network.Advance(time.Millisecond)
	}
	// Output: hello, from Alice: true
}
