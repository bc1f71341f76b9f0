package secure

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/flynn/noise"
)

const (
	// versionBytes of a hash of the protocol's name open the first message in
	// the clear, so that a wrong version is told apart from a broken handshake.
	versionBytes = 8
	// firstMessageBytes is the version and an ephemeral key.
	firstMessageBytes = versionBytes + 32
	staticKeyPurpose  = "hypersomnia noise static key"
)

var (
	errWrongVersion = errors.New("different protocol")
	errBadHandshake = errors.New("malformed handshake")
)

// credentials are what a host brings to every handshake.
type credentials struct {
	prologue []byte
	static   keyPair
	proof    []byte // the identity's public key, then its signature of static
}

func newCredentials(id Identity, protocol string) credentials {
	static := newKeyPair()
	prologue := sha256.Sum256([]byte("hypersomnia secure 1\x00" + protocol))
	public, signature := id.Public(), id.Sign(staticKeyPurpose, static.Public)
	return credentials{prologue: prologue[:], static: static, proof: slices.Concat(public[:], signature[:])}
}

// handshake is one side of Noise XX:
//
//	-> version, e
//	<- e, ee, s, es, proof
//	-> s, se, proof
type handshake struct {
	own       *credentials
	state     *noise.HandshakeState
	initiator bool
}

func newHandshake(own *credentials, initiator bool) *handshake {
	state, err := noise.NewHandshakeState(noise.Config{
		CipherSuite: noise.NewCipherSuite(&x25519{DHFunc: noise.DH25519, static: own.static}, noise.CipherChaChaPoly, noise.HashSHA256),
		Pattern:     noise.HandshakeXX, Initiator: initiator, Prologue: own.prologue, StaticKeypair: own.static.DHKey,
	})
	if err != nil {
		panic("secure: " + err.Error())
	}
	return &handshake{own: own, state: state, initiator: initiator}
}

// greet returns the initiator's first message.
func (h *handshake) greet() ([]byte, error) {
	message, _, _, err := h.state.WriteMessage(bytes.Clone(h.own.prologue[:versionBytes]), nil)
	return message, err
}

// step reads the other side's message. It returns the reply, if one is due, and
// the session, once there is one.
func (h *handshake) step(message []byte) (reply []byte, done *session, err error) {
	if !h.initiator && h.state.MessageIndex() == 0 {
		reply, err = h.answerGreeting(message)
		return reply, nil, err
	}
	proof, toResponder, toInitiator, err := h.state.ReadMessage(nil, message)
	if err != nil || len(proof) != len(h.own.proof) {
		return nil, nil, errBadHandshake
	}
	key := PublicKey(proof)
	if !key.hasOwner() || !key.Verify(staticKeyPurpose, h.state.PeerStatic(), Signature(proof[len(key):])) {
		return nil, nil, errBadHandshake
	}
	out, in := toInitiator, toResponder
	if h.initiator {
		if reply, out, in, err = h.state.WriteMessage(nil, h.own.proof); err != nil {
			return nil, nil, err
		}
	}
	remote := Remote{Key: key, Binding: Binding(h.state.ChannelBinding())}
	return reply, &session{remote: remote, out: newDirection(out), in: newDirection(in)}, nil
}

func (h *handshake) answerGreeting(message []byte) ([]byte, error) {
	switch {
	case !bytes.HasPrefix(message, h.own.prologue[:versionBytes]):
		return nil, errWrongVersion
	case len(message) != firstMessageBytes:
		return nil, errBadHandshake
	}
	if _, _, _, err := h.state.ReadMessage(nil, message[versionBytes:]); err != nil {
		return nil, err
	}
	reply, _, _, err := h.state.WriteMessage(nil, h.own.proof)
	return reply, err
}

// session is what a finished handshake leaves.
type session struct {
	remote  Remote
	out, in direction
}
