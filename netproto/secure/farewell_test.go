package secure

import (
	"testing"
	"time"

	"hypersomnia/netproto/link"
)

func TestACallerOfAnEarlierProtocolGetsItsFarewellAndNothingElse(t *testing.T) {
	for protocol, want := range map[string]string{"v0": "update", "v2": ""} {
		p := newPair(1, protocol)
		p.server.TurnAway("v0", []byte("update"))
		p.run(time.Second)
		heard := ""
		for _, event := range p.events[p.client] {
			heard += string(event.Data)
		}
		if heard != want || p.last(p.client).Reason != link.WrongVersion || len(p.events[p.server]) > 0 {
			t.Errorf("%s: the caller had %v, and the host %v", protocol, p.events[p.client], p.events[p.server])
		}
	}
}
