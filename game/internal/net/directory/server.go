package directory

import (
	"slices"
	"time"

	"hypersomnia/game/internal/net/discovery"
	"hypersomnia/game/internal/net/lists"
	"hypersomnia/netproto/secure"
)

// maxAlike bounds the rows with one instance that a sighting is compared with.
const maxAlike = 8

// Source is a set of the ways in which a server was found.
type Source uint8

// The sources.
const (
	Listed Source = 1 << iota
	Local
	Favourite
	Recent
)

// Server is one row of the table.
type Server struct {
	// Status is zero while Silence is not empty.
	discovery.Status
	// Silence says in a few words why nothing is known of a favourite or recent server.
	Silence string
	// Addresses are all that lead to it, each HOST:PORT or an invite. The first is the one to join.
	Addresses []string
	Sources   Source
	// Ping is zero where it is unknown. An Estimated one is by way of the list.
	Ping      time.Duration
	Estimated bool
}

// Problem says in a few words why the server can't be joined, or is empty.
func (s *Server) Problem() string {
	if s.Silence != "" {
		return s.Silence
	}
	return s.Status.Problem()
}

// Invite returns the first of its invites, or nothing.
func (s *Server) Invite() string {
	if i := slices.IndexFunc(s.Addresses, lists.IsInvite); i >= 0 {
		return s.Addresses[i]
	}
	return ""
}

// merge makes one row of all the sightings of a server. The earlier ones say how to join it.
// Anybody can copy a server's instance, so sightings whose lists have proved different keys stay apart.
func merge(sightings []Server) []Server {
	var unproved secure.Fingerprint
	servers, byInstance, byAddress := []Server{}, map[discovery.Tag][]int{}, map[string]int{}
	for _, seen := range sightings {
		i, known := byAddress[seen.Addresses[0]]
		for _, other := range byInstance[seen.Instance] {
			if key := servers[other].Fingerprint; !known && seen.Silence == "" && (key == seen.Fingerprint || key == unproved || seen.Fingerprint == unproved) {
				i, known = other, true
			}
		}
		if !known {
			i, servers = len(servers), append(servers, Server{Silence: "no answer"})
		}
		if servers[i].Silence != "" && seen.Silence == "" && len(byInstance[seen.Instance]) < maxAlike {
			byInstance[seen.Instance] = append(byInstance[seen.Instance], i)
		}
		byAddress[seen.Addresses[0]] = i
		servers[i].absorb(&seen)
	}
	return servers
}

func (s *Server) absorb(seen *Server) {
	if s.Silence != "" {
		s.Status, s.Silence = seen.Status, seen.Silence
	}
	if !slices.Contains(s.Addresses, seen.Addresses[0]) {
		s.Addresses = append(s.Addresses, seen.Addresses[0])
	}
	if s.Fingerprint == (secure.Fingerprint{}) {
		s.Fingerprint = seen.Fingerprint
	}
	if s.Ping == 0 || s.Estimated && !seen.Estimated && seen.Ping > 0 {
		s.Ping, s.Estimated = seen.Ping, seen.Estimated
	}
	s.Sources |= seen.Sources
}
