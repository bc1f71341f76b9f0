package listserver

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"time"
)

const cookieLife = 20 * time.Second

// cookie is the time at which the list made it, and a MAC of that time, an address and a purpose.
// The list checks one without having stored it, so a forged sender costs no memory.
type cookie = [24]byte

type purpose byte

const (
	// forChallenge cookies go to the address itself, so whoever has one receives there.
	forChallenge purpose = iota
	// forIntroduction cookies go to a server, which may then have a Route sent to the address.
	forIntroduction
)

type cookies struct {
	secret [32]byte
	epoch  time.Time
}

func newCookies(now time.Time) *cookies {
	c := &cookies{epoch: now}
	_, _ = rand.Read(c.secret[:]) // documented never to fail
	return c
}

func (c *cookies) issue(p purpose, addr netip.AddrPort, now time.Time) cookie {
	return c.seal(p, addr, uint64(now.Sub(c.epoch)))
}

func (c *cookies) seal(p purpose, addr netip.AddrPort, made uint64) (k cookie) {
	binary.BigEndian.PutUint64(k[:], made)
	mac := hmac.New(sha256.New, c.secret[:])
	mac.Write(addr.AppendTo(append(k[:8:8], byte(p))))
	copy(k[8:], mac.Sum(nil))
	return k
}

// check reports whether a cookie is genuine and fresh, and how old it is.
func (c *cookies) check(p purpose, addr netip.AddrPort, k cookie, now time.Time) (age time.Duration, ok bool) {
	made := binary.BigEndian.Uint64(k[:])
	want := c.seal(p, addr, made)
	age = now.Sub(c.epoch) - time.Duration(made)
	return age, hmac.Equal(k[:], want[:]) && age <= cookieLife
}
