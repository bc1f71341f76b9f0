package lists

import (
	"context"
	"net"
	"net/netip"
	"time"
)

// Ping returns the round trip to a list's UDP address, or zero if it doesn't answer within wait.
func Ping(ctx context.Context, list netip.AddrPort, wait time.Duration) time.Duration {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(list))
	if err != nil {
		return 0
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var decoder Decoder
	answer := make([]byte, len(Prefix)+1+ChallengeMaxBytes)
	for range attempts {
		token, sent := newToken(), time.Now()
		_ = conn.SetReadDeadline(sent.Add(wait / attempts))
		_, _ = conn.Write(AppendDatagram(nil, &Hello{Token: token}))
		n, _ := conn.Read(answer) // any failure is no answer
		if m, ok := decoder.DecodeDatagram(answer[:n]).(*Challenge); ok && m.Token == token {
			return max(time.Since(sent), 1)
		}
	}
	return 0
}
