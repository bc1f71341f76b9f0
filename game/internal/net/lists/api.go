package lists

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/discovery"
)

// The paths of a list's HTTP interface.
const (
	AboutPath   = "/v1/about"
	ServersPath = "/v1/servers"
	OffersPath  = "/v1/offers/"
)

const (
	// MaxServers is the most that a list holds.
	MaxServers = 10_000
	// MaxSDPBytes limits a browser's offer, and a server's answer.
	MaxSDPBytes = 16 << 10

	maxListingBytes = MaxServers << 10
)

// About is what a list says of itself.
type About struct {
	// UDPPort differs from the URL's port behind a reverse proxy.
	UDPPort uint16 `json:"udp_port"`
}

// Listing is a list's servers.
type Listing struct {
	About
	Servers []Entry `json:"servers"`
}

// Entry is one listed server. Only the fingerprint in its code is proved, when a player joins.
type Entry struct {
	discovery.Status
	Code Code `json:"code"`
	// Address is where the list sees the server. One behind a NAT doesn't answer there.
	Address netip.AddrPort `json:"address"`
	// ListPingMS is the round trip between the list and the server.
	ListPingMS uint16 `json:"list_ping_ms"`
}

// Offer is a browser's WebRTC offer, as the list passes it to a server.
type Offer struct {
	SDP  string     `json:"sdp"`
	From netip.Addr `json:"from"`
	// Seen is the server's own address, as the list sees it.
	Seen netip.AddrPort `json:"seen"`
	// Relay is the list's address, which the server fills in. A relayed browser's packets come from there.
	Relay netip.Addr `json:"-"`
}

// Answer is a server's reply to an Offer. It has one of the two.
type Answer struct {
	SDP   string `json:"sdp,omitempty"`
	Error string `json:"error,omitempty"`
}

// Servers fetches the list's servers, with their text cleaned.
func (u URL) Servers(ctx context.Context) (Listing, error) { return u.listing(ctx, ServersPath) }

// Server fetches a listing of the invite's server alone, which may be an unlisted one.
func (in Invite) Server(ctx context.Context) (Listing, error) {
	return in.List.listing(ctx, ServersPath+"/"+in.Code.String())
}

func (u URL) listing(ctx context.Context, path string) (Listing, error) {
	body, err := u.request(ctx, path, nil, maxListingBytes)
	if err != nil {
		return Listing{}, err
	}
	listing, err := decodeListing(body)
	if err != nil {
		return Listing{}, u.notAList(err)
	}
	return listing, nil
}

func decodeListing(body []byte) (Listing, error) {
	// Entries are counted first, since three bytes of JSON would make hundreds in memory.
	var counted struct{ Servers []struct{} }
	if err := json.Unmarshal(body, &counted); err != nil {
		return Listing{}, err
	} else if len(counted.Servers) > MaxServers {
		return Listing{}, fmt.Errorf("it has over %d servers", MaxServers)
	}
	var listing Listing
	if err := json.Unmarshal(body, &listing); err != nil {
		return Listing{}, err
	} else if listing.UDPPort == 0 {
		return Listing{}, errNoPort
	}
	for i := range listing.Servers {
		entry := &listing.Servers[i]
		entry.Status, _ = discovery.ReadStatus(entry.Bytes()) // as if the server had said it
		entry.Fingerprint = entry.Code.Fingerprint()
	}
	return listing, nil
}

var errNoPort = errors.New("it names no UDP port")

// Locate finds the list's UDP address.
func (u URL) Locate(ctx context.Context) (netip.AddrPort, error) {
	var about About
	body, err := u.request(ctx, AboutPath, nil, 1<<10)
	if err != nil {
		return netip.AddrPort{}, err
	}
	if err := json.Unmarshal(body, &about); err != nil || about.UDPPort == 0 {
		return netip.AddrPort{}, u.notAList(cmp.Or(err, errNoPort))
	}
	return u.Resolve(ctx, about)
}

// Resolve finds the list's UDP address from what it has said. A list chooses only the port, so it can't aim anybody at another host.
func (u URL) Resolve(ctx context.Context, about About) (netip.AddrPort, error) {
	return discovery.Address{Host: u.host, Port: about.UDPPort}.Resolve(ctx)
}

func (u URL) fetchOffer(ctx context.Context, id [16]byte) (offer Offer, err error) {
	body, err := u.request(ctx, OffersPath+hex.EncodeToString(id[:]), nil, 2*MaxSDPBytes)
	if err == nil {
		err = json.Unmarshal(body, &offer)
	}
	return offer, err
}

func (u URL) postAnswer(ctx context.Context, id [16]byte, answer Answer) error {
	body, err := json.Marshal(answer)
	if err == nil {
		_, err = u.request(ctx, OffersPath+hex.EncodeToString(id[:]), body, 1<<10)
	}
	return err
}

func (u URL) notAList(cause error) error {
	return fmt.Errorf("%s does not answer as a server list: %s", u, sanitize.Line(cause.Error(), sanitize.MaxChatBytes))
}
