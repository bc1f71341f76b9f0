package listserver

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"hypersomnia/game/internal/base/sanitize"
	"hypersomnia/game/internal/net/lists"
)

const (
	// A server is told of an offer so many times, a while apart, before the browser is given up on.
	reminders   = 24
	remindEvery = 500 * time.Millisecond
)

// offerID is random, and known only to the list and the server.
type offerID = [16]byte

// waitingOffer is a browser's request, held open until its server answers.
type waitingOffer struct {
	lists.Offer
	server  lists.Code
	fetched bool
	answer  chan lists.Answer
}

// iceServer is RTCIceServer, of the browser's WebRTC interface.
type iceServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

// serveICE tells a browser of the list's STUN server and relay.
func (l *List) serveICE(w http.ResponseWriter, r *http.Request, s server) {
	now := time.Now()
	l.mu.Lock()
	l.turn.openUntil = now.Add(stunFor)
	l.mu.Unlock()
	at := net.JoinHostPort((&url.URL{Host: r.Host}).Hostname(), strconv.Itoa(int(l.addr.Port())))
	servers := []iceServer{{URLs: []string{"stun:" + at}}}
	if l.options.Limits.Relayed > 0 {
		user := ticket{now.Add(ticketLife), s.Code, l.caller(r)}.String()
		servers = append(servers, iceServer{[]string{"turn:" + at + "?transport=udp"}, user, l.turn.password(user)})
	}
	writeJSON(w, map[string][]iceServer{"iceServers": servers})
}

// passOffer takes a browser's offer to its server, and brings back the answer.
func (l *List) passOffer(w http.ResponseWriter, r *http.Request, s server) {
	sdp, err := io.ReadAll(http.MaxBytesReader(w, r.Body, lists.MaxSDPBytes))
	if err != nil {
		http.Error(w, "The offer is too long, or was cut short.", http.StatusRequestEntityTooLarge)
		return
	}
	offer := &waitingOffer{
		Offer: lists.Offer{SDP: string(sdp), From: l.caller(r), Seen: s.Address}, server: s.Code, answer: make(chan lists.Answer, 1),
	}
	id, ok := l.hold(offer)
	if !ok {
		http.Error(w, "Too many players are joining. Try again in a moment.", http.StatusTooManyRequests)
		return
	}
	defer l.release(id)
	for range reminders {
		l.mu.Lock()
		if !offer.fetched {
			l.write(s.Address, lists.AppendDatagram(nil, &lists.OfferWaiting{Token: s.token, Offer: id}))
		}
		l.mu.Unlock()
		select {
		case answer := <-offer.answer:
			if answer.SDP == "" {
				http.Error(w, sanitize.Chat(answer.Error), http.StatusServiceUnavailable)
				return
			}
			w.Header().Set("Content-Type", "application/sdp")
			_, _ = io.WriteString(w, answer.SDP)
			return
		case <-r.Context().Done():
			return
		case <-time.After(remindEvery):
		}
	}
	http.Error(w, "The server does not answer its list: it has stopped, or lost its connection.", http.StatusGatewayTimeout)
}

func (l *List) hold(offer *waitingOffer) (id offerID, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now, waiting := time.Now(), 0
	for _, other := range l.offers {
		if other.server == offer.server {
			waiting++
		}
	}
	if len(l.offers) >= maxOffers || waiting >= offersPerServer || !l.offered.allow(offer.From, now) {
		l.metrics.drop(overRate)
		return id, false
	}
	_, _ = rand.Read(id[:]) // documented never to fail
	l.offers[id], l.turn.openUntil = offer, now.Add(stunFor)
	l.metrics.offers.Inc()
	return id, true
}

func (l *List) release(id offerID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.offers, id)
}

// serveOffer gives a server the offer that it was told of, or takes its answer.
func (l *List) serveOffer(w http.ResponseWriter, r *http.Request) {
	var offer *waitingOffer
	l.mu.Lock()
	if id, err := hex.DecodeString(r.PathValue("id")); err == nil && len(id) == len(offerID{}) {
		if offer = l.offers[offerID(id)]; offer != nil {
			offer.fetched = true
		}
	}
	l.mu.Unlock()
	var answer lists.Answer
	switch {
	case offer == nil:
		http.NotFound(w, r)
	case r.Method != http.MethodPost:
		writeJSON(w, offer.Offer)
	case json.NewDecoder(http.MaxBytesReader(w, r.Body, 2*lists.MaxSDPBytes)).Decode(&answer) != nil:
		http.Error(w, "The answer is not JSON, or is too long.", http.StatusBadRequest)
	default:
		select {
		case offer.answer <- answer:
		default: // it has been answered already
		}
	}
}
