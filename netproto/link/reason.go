package link

import "strconv"

// Reason says why a connection ended. It travels outside any encryption, so
// show it to people but decide nothing that matters by it.
type Reason uint8

// The reasons.
const (
	Left Reason = iota
	NoAnswer
	TimedOut
	Shutdown
	Full
	TooManyConnections
	Busy
	WrongVersion
	HandshakeFailed
	BadData
	Flooding
	TooSlow
	// Refused means that the application said why in a message of its own.
	Refused
	// Restarting is Shutdown from a side that may be back in a moment.
	Restarting
)

// String returns the reason as a clause for people to read.
func (r Reason) String() string {
	texts := [...]string{
		Left:               "the other side left",
		NoAnswer:           "no answer",
		TimedOut:           "the connection timed out",
		Shutdown:           "the other side shut down",
		Full:               "the server is full",
		TooManyConnections: "too many connections from this address",
		Busy:               "the server is busy with other new connections",
		WrongVersion:       "the other side runs a different version",
		HandshakeFailed:    "the secure handshake failed",
		BadData:            "damaged or forged data arrived",
		Flooding:           "too many messages were sent",
		TooSlow:            "the connection could not keep up",
		Refused:            "the other side refused the connection",
		Restarting:         "the other side is restarting",
	}
	if int(r) < len(texts) {
		return texts[r]
	}
	return "unknown reason " + strconv.Itoa(int(r))
}
